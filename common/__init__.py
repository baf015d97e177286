"""Shared code: the API base view, errors, pagination, SQL helpers, leases and the periodic task base class."""
