// A large tagger, for a GPU. It is too slow for a mailbox, and serves as the `model.teacher` of tagger.jsonnet.
local base_model = 'FacebookAI/roberta-large';

(import 'tagger.jsonnet') + {
  dataset_reader+: { base_model: base_model },
  validation_dataset_reader+: { base_model: base_model },
  model+: { base_model: base_model, layers: null, adapter_rank: null, dropout: 0.1, pretrained_file: null },
  data_loader+: { batch_sampler+: { batch_size: 32 } },
  trainer+: { num_epochs: 5, optimizer+: { lr: 3e-5 } },
}
