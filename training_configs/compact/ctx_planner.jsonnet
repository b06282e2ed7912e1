(import 'compact.libsonnet')(task='planner', attention='ctx')
