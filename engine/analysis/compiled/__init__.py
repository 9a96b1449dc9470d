"""Compiling kernels, and keeping them between runs."""
