"""Score auditing: Celery tasks that collect evidence, and the staff pages and API for moderation."""
