"""The speed baseline: this job written the way the Django and DRF tutorials teach it.

Default middleware, DRF's token table, ModelSerializers, a row lock and a row per move, ranks from SQL.
It exists only for comparison. Do not tune it.

    createdb baseline                       # PGHOST, PGPORT and PGUSER say where
    python stock_drf.py 100000               # makes the tables and that many leaderboard entries
    gunicorn -w 5 -b 127.0.0.1:8100 stock_drf:application

    POST /guests                -> {"token"}          (then: Authorization: Token <token>)
    POST /games                 -> the game
    POST /games/<id>/moves      {"type": "draw"} or {"type": "play", "slot": 18}
    GET  /daily, /leaderboard, /leaderboard/me
"""

import datetime
import os
import random
import secrets
import sys

import django
from django.conf import settings

settings.configure(
    SECRET_KEY=secrets.token_hex(),
    ALLOWED_HOSTS=["127.0.0.1", "localhost"],
    ROOT_URLCONF=__name__,
    DEFAULT_AUTO_FIELD="django.db.models.BigAutoField",
    INSTALLED_APPS=[
        "django.contrib.auth",
        "django.contrib.contenttypes",
        "django.contrib.sessions",
        "django.contrib.messages",
        "rest_framework",
        "rest_framework.authtoken",
    ],
    MIDDLEWARE=[
        "django.middleware.security.SecurityMiddleware",
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.common.CommonMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
        "django.middleware.clickjacking.XFrameOptionsMiddleware",
    ],
    DATABASES={
        "default": {
            "ENGINE": "django.db.backends.postgresql",
            "NAME": os.environ.get("PGDATABASE", "baseline"),
            "CONN_MAX_AGE": None,
        }
    },
    REST_FRAMEWORK={
        "DEFAULT_AUTHENTICATION_CLASSES": ["rest_framework.authentication.TokenAuthentication"],
        "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    },
)
django.setup()

from django.contrib.auth.models import User
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import connection, models, transaction
from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework import serializers
from rest_framework.authtoken.models import Token
from rest_framework.decorators import api_view
from rest_framework.response import Response

LEFT_COVER = [3, 5, 7, 9, 10, 12, 13, 15, 16, 18, 19, 20, 21, 22, 23, 24, 25, 26]
DECK = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]
DAY = datetime.date(2027, 1, 1)


class Base(models.Model):
    class Meta:
        abstract = True
        app_label = "baseline"


class Deal(Base):
    date = models.DateField(unique=True)
    cards = models.JSONField()


class Game(Base):
    player = models.ForeignKey(User, models.CASCADE)
    deal = models.ForeignKey(Deal, models.CASCADE)
    removed = models.JSONField(default=list)
    waste = models.CharField(max_length=2)
    drawn = models.IntegerField(default=0)
    streak = models.IntegerField(default=0)
    score = models.IntegerField(default=0)
    updated_at = models.DateTimeField(auto_now=True)

    def is_open(self, slot):
        covers = (LEFT_COVER[slot], LEFT_COVER[slot] + 1) if slot < 18 else ()
        return slot not in self.removed and all(c in self.removed for c in covers)

    def playable(self):
        def is_adjacent(card):
            return (DECK.index(card) - DECK.index(self.waste)) % 13 in (1, 12)

        return [s for s in range(28) if self.is_open(s) and is_adjacent(self.deal.cards[s])]


class Move(Base):
    game = models.ForeignKey(Game, models.CASCADE)
    slot = models.IntegerField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)


class Entry(Base):
    deal = models.ForeignKey(Deal, models.CASCADE)
    player = models.ForeignKey(User, models.CASCADE)
    score = models.IntegerField()

    class Meta(Base.Meta):
        indexes = (models.Index(fields=["deal", "-score", "id"], name="entry_order"),)


class DealSerializer(serializers.ModelSerializer):
    base_row = serializers.SerializerMethodField()

    class Meta:
        model = Deal
        fields = ("date", "base_row")

    def get_base_row(self, deal):
        return deal.cards[18:28]


class GameSerializer(serializers.ModelSerializer):
    tableau = serializers.SerializerMethodField()
    playable = serializers.ListField()

    class Meta:
        model = Game
        fields = ("id", "waste", "drawn", "streak", "score", "updated_at", "tableau", "playable")

    def get_tableau(self, game):
        cards = game.deal.cards
        return [cards[s] if game.is_open(s) else None if s in game.removed else "??" for s in range(28)]


class MoveSerializer(serializers.Serializer):
    type = serializers.ChoiceField(["play", "draw"])
    slot = serializers.IntegerField(min_value=0, max_value=27, required=False)


class EntrySerializer(serializers.ModelSerializer):
    player = serializers.CharField(source="player.username")

    class Meta:
        model = Entry
        fields = ("player", "score")


@api_view(["POST"])
def create_guest(request):
    user = User.objects.create(username=secrets.token_hex(8))
    Entry.objects.create(deal=Deal.objects.get(date=DAY), player=user, score=random.randint(150, 260))
    return Response({"token": Token.objects.create(user=user).key}, 201)


@api_view(["GET"])
def get_daily(request):
    return Response(DealSerializer(Deal.objects.get(date=DAY)).data)


@api_view(["POST"])
def start_game(request):
    deal = Deal.objects.get(date=DAY)
    game = Game.objects.create(player=request.user, deal=deal, waste=deal.cards[28])
    return Response(GameSerializer(game).data, 201)


@api_view(["POST"])
@transaction.atomic
def make_move(request, pk):
    move = MoveSerializer(data=request.data)
    move.is_valid(raise_exception=True)
    mine = Game.objects.select_for_update(of=["self"]).select_related("deal").filter(player=request.user)
    game = get_object_or_404(mine, pk=pk)
    slot = move.validated_data.get("slot")
    if move.validated_data["type"] == "draw" and game.drawn < 23:
        game.waste, game.streak = game.deal.cards[29 + game.drawn], 0
        game.drawn += 1
    elif slot in game.playable():
        game.removed.append(slot)
        game.waste, game.streak = game.deal.cards[slot], game.streak + 1
        game.score += game.streak
    else:
        raise serializers.ValidationError("illegal move")
    game.save()
    Move.objects.create(game=game, slot=slot)
    return Response(GameSerializer(game).data)


def get_board_entries():
    return Entry.objects.filter(deal=Deal.objects.get(date=DAY)).select_related("player").order_by("-score", "id")


@api_view(["GET"])
def get_leaderboard(request):
    entries = get_board_entries()
    return Response({"count": entries.count(), "results": EntrySerializer(entries[:50], many=True).data})


@api_view(["GET"])
def get_my_rank(request):
    entries = get_board_entries()
    me = entries.get(player=request.user)
    above = list(entries.filter(score__gt=me.score).reverse()[:5])
    below = list(entries.filter(score__lt=me.score)[:5])
    rank = entries.filter(score__gt=me.score).count() + 1
    return Response({"rank": rank, "results": EntrySerializer([*above[::-1], me, *below], many=True).data})


urlpatterns = [
    path("guests", create_guest),
    path("daily", get_daily),
    path("games", start_game),
    path("games/<int:pk>/moves", make_move),
    path("leaderboard", get_leaderboard),
    path("leaderboard/me", get_my_rank),
]
application = get_wsgi_application()

if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    with connection.schema_editor() as editor:
        for model in (Deal, Game, Move, Entry):
            editor.create_model(model)
    today = Deal.objects.create(date=DAY, cards=random.Random(1).sample(DECK, 52))
    players = User.objects.bulk_create((User(username=f"p{i}") for i in range(int(sys.argv[1]))), 5000)
    Entry.objects.bulk_create((Entry(deal=today, player=p, score=random.randint(150, 260)) for p in players), 5000)
    connection.cursor().execute("VACUUM ANALYZE")
