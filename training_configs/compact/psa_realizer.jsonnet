(import 'compact.libsonnet')(task='realizer', attention='psa')
