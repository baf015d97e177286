"""Tri-Peaks as plain Python: no Django, clock or I/O."""
