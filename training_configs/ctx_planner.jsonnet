(import 'paper.libsonnet')(task='planner', attention='ctx')
