// The setting for a laptop: GPT-2 is frozen and is its own encoder, and only adapters are trained.
local learning_rate = 1e-3;
local epochs = 3;
local batch_size = 8;
local adapter_rank = 16;

function(task, attention, use_plan=true)
  (import '../common.libsonnet')(task, attention, use_plan) + {
    model+: { adapter_rank: adapter_rank },
    data_loader+: { batch_sampler+: { batch_size: batch_size } },
    trainer+: {
      num_epochs: epochs,
      optimizer: { type: 'adamw', lr: learning_rate, betas: [0.9, 0.98], weight_decay: 0.01 },
      learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: 20 },
      checkpointer+: { save_every_num_batches: 50 },
    },
  }
