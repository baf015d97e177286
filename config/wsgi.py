"""The WSGI entry point, for `runserver` and standard tools. `tripeaks web` uses `config.rsgi`."""

import os

from django.core.wsgi import get_wsgi_application
from django.db.backends.signals import connection_created

from server.queries import configure_request_connection

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

connection_created.connect(configure_request_connection)
application = get_wsgi_application()
