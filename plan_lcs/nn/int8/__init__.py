"""Whole networks as graphs for ONNX Runtime, whose products are in 8-bit integers."""
