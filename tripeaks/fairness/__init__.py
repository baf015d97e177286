"""Fairness protocol 1, as docs/fairness.md specifies it.

`shuffle`, `difficulty` and `proofs` are imported by web processes at start-up, so neither they nor this file may import
Numba. `acceptance`, `dealing` and `verification` import it.
"""
