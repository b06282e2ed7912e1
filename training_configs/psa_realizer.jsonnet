(import 'paper.libsonnet')(task='realizer', attention='psa')
