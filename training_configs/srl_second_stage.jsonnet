// Two more epochs with dropout, from the result of srl.jsonnet. The bundled role labeller had both stages.
(import 'srl.jsonnet') + {
  random_seed: 2,
  model+: { pretrained_file: 'runs/srl/model.tar.gz', dropout: 0.1 },
  trainer+: { num_epochs: 2, optimizer+: { lr: 4e-4 } },
}
