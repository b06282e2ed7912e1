(import 'compact.libsonnet')(task='realizer', attention='psa', use_plan=false)
