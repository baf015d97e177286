from celery import shared_task

from games import expiry
from games.cleanup import delete_idle_guests
from games.models import Game


@shared_task
def expire_games() -> None:
    expiry.expire_games(Game.objects.all())


@shared_task
def clear_idle_guests() -> None:
    delete_idle_guests()
