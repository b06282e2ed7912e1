(import 'paper.libsonnet')(task='planner', attention='psa')
