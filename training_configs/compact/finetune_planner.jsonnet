(import 'finetune.libsonnet')(task='planner')
