(import 'finetune.libsonnet')(task='realizer')
