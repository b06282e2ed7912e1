// The semantic role labeller that the symbolic planner uses.
local base_model = 'sentence-transformers/all-MiniLM-L6-v2';
local batch_size = 24;
local learning_rate = 1e-3;
local epochs = 4;

{
  dataset_reader: { type: 'ewt_srl', base_model: base_model, max_instances: null },
  train_data_path: 'ewt:train',
  validation_data_path: 'ewt:dev',
  model: { type: 'adapted_srl_bert', base_model: base_model, adapter_rank: 32, format_version: 1 },
  data_loader: {
    batch_sampler: { type: 'bucket', batch_size: batch_size, sorting_keys: ['tokens'], padding_noise: 0.05 },
  },
  trainer: {
    type: 'plan_lcs',
    use_amp: true,
    num_epochs: epochs,
    validation_metric: '+f1',
    optimizer: { type: 'adamw', lr: learning_rate, betas: [0.9, 0.98], weight_decay: 0.01 },
    learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: 100 },
    grad_norm: 1.0,
    checkpointer: { save_every_num_batches: 400 },
    run_confidence_checks: false,
  },
}
