(import 'compact.libsonnet')(task='planner', attention='psa')
