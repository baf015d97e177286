"""Recompute the name keys, normalize email addresses, and replace public names that contain an email address.

Each batch commits separately and is idempotent, so an interrupted run can be repeated. The functions after
`Migration` are frozen copies from `accounts.names` and `accounts.emails`.
"""

import secrets
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import idna
import regex
from confusable_homoglyphs.confusables import confusables_data
from django.apps.registry import Apps
from django.db import migrations, transaction
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q

BATCH_SIZE = 2000
MAX_EMAIL_LENGTH = 254
UPDATED_COLUMNS = (
    "name",
    "name_case_key",
    "name_look_key",
    "has_chosen_name",
    "username_key",
    "username_look_key",
    "email",
)


def migrate_players(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    alias = editor.connection.alias
    players = apps.get_model("accounts", "Player").objects.using(alias)
    assignments = ", ".join(f"{column} = %s" for column in UPDATED_COLUMNS)
    # `bulk_update` builds a CASE expression for each value, which is too slow for a million rows.
    statement = f"UPDATE accounts_player SET {assignments} WHERE id = %s"
    email_named_ids = []
    for rows in iter_batches(players.values("id", "username", "is_staff", *UPDATED_COLUMNS)):
        updates = []
        for row in rows:
            new_row = row | compute_columns(row)
            if new_row != row:
                updates.append([new_row[column] for column in (*UPDATED_COLUMNS, "id")])
            if not row["is_staff"] and contains_email_address(row["name"]):
                email_named_ids.append(row["id"])
        with transaction.atomic(alias), editor.connection.cursor() as cursor:
            cursor.executemany(statement, updates)
    # Only now does every username have the key that a generated name is checked against.
    for start in range(0, len(email_named_ids), BATCH_SIZE):
        with transaction.atomic(alias):
            replace_names(apps, editor, email_named_ids[start : start + BATCH_SIZE])


def compute_columns(row: dict[str, Any]) -> dict[str, Any]:
    name, username = row["name"], row["username"]
    columns: dict[str, Any] = {"email": normalize_stored_email(row["email"])}
    # 0.1.0 did not record who chose a name, so a name in the generated format counts as generated.
    if not _GENERATED_NAME.fullmatch(name):
        columns |= {"name_case_key": get_case_key(name), "has_chosen_name": True}
    if username is not None:
        columns |= {"username_key": get_case_key(username), "username_look_key": get_confusable_key(username)}
    return columns


def replace_names(apps: Apps, editor: BaseDatabaseSchemaEditor, player_ids: list[int]) -> None:
    """Give the players generated names, and add the outbox rows that invalidate their boards' cached pages."""
    alias = editor.connection.alias
    players = apps.get_model("accounts", "Player").objects.using(alias)
    names_by_key: dict[str, str] = {}
    while missing_count := len(player_ids) - len(names_by_key):
        new_names = {get_confusable_key(name): name for name in (generate_name() for _ in range(missing_count))}
        holders = players.filter(Q(name_look_key__in=new_names) | Q(username_look_key__in=new_names))
        taken_keys = {key for keys in holders.values_list("name_look_key", "username_look_key") for key in keys}
        names_by_key |= {key: name for key, name in new_names.items() if key not in taken_keys}
    with editor.connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE accounts_player SET name = %s, name_case_key = %s, name_look_key = %s, has_chosen_name = %s WHERE id = %s",
            [
                (name, get_case_key(name), look_key, False, player_id)
                for player_id, (look_key, name) in zip(player_ids, names_by_key.items(), strict=True)
            ],
        )
    change_model = apps.get_model("leaderboard", "Change")
    standings = apps.get_model("leaderboard", "Standing").objects.using(alias).filter(player_id__in=player_ids)
    # One change gives a board a new version, whichever player it names.
    player_ids_by_board = dict(standings.values_list("board", "player_id").iterator())
    change_model.objects.using(alias).bulk_create(
        change_model(board=board, player_id=player_id) for board, player_id in player_ids_by_board.items()
    )


def migrate_pending_mail(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    pending_mail = apps.get_model("accounts", "PendingMail").objects.using(editor.connection.alias)
    for rows in iter_batches(pending_mail.values("id", "address")):
        for row in rows:
            if (address := normalize_stored_email(row["address"])) != row["address"]:
                pending_mail.filter(id=row["id"]).update(address=address)


def iter_batches(rows: Any) -> Iterator[list[dict[str, Any]]]:
    last_id = 0
    while batch := list(rows.filter(id__gt=last_id).order_by("id")[:BATCH_SIZE]):
        yield batch
        last_id = batch[-1]["id"]


def normalize_stored_email(stored: str) -> str:
    address = stored and normalize_email(stored)
    return address if len(address) <= MAX_EMAIL_LENGTH else stored


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("accounts", "0003_shared_name_keys"), ("leaderboard", "0002_rename_board_fields")]
    operations = [
        migrations.RunPython(migrate_players, migrations.RunPython.noop),
        migrations.RunPython(migrate_pending_mail, migrations.RunPython.noop),
    ]


_ADJECTIVES = (
    "Amber Bold Brave Breezy Bright Calm Clever Cosy Daring Eager Fair Frosty Gentle Glad Golden Happy "
    "Hardy Jolly Keen Kind Lucky Merry Misty Nimble Proud Quick Quiet Snowy Steady Sunny Swift Wise"
)
_ANIMALS = (
    "Alpaca Badger Bear Bison Chamois Condor Crane Deer Eagle Elk Falcon Finch Fox Hare Hawk Heron "
    "Ibex Llama Lynx Marmot Marten Moose Otter Owl Panda Pika Puma Raven Robin Wolf Wren Yak"
)
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\u2800\ufffc\U00013441\U00013442\U00016fe4\U0001d159]")
_EMAIL_ADDRESS = regex.compile(r"[^\s@]@(?:[\w-]+[.\u3002])+\p{L}\w")
_REDUNDANT_DOT_ABOVE = regex.compile(r"(?<=[lj])\u0307+")
_KEYBOARD_VARIANTS = [
    (regex.compile(pattern), replacement)
    for pattern, replacement in (
        # Apostrophes. NFKC turns the acute accent key into a space and U+0301.
        (r"[`\u2018-\u201b\u2032\u02b9\u02bb-\u02bd\u05f3]|(?:^| )\u0301", "'"),
        (r'["\u201c-\u201f\u00ab\u00bb\u05f4]', "''"),
        (r"\u301c", "~"),
        # Smart punctuation turns two hyphens into one dash.
        (r"[\p{Pd}\u2212]+", "-"),
        (r"\u3002", "."),
        (r"[\u2022\u2027\u30fb]", "\u00b7"),
        # Turkish dotless i, and the case folding of dotted capital I.
        (r"[i\u0131]\u0307*", "i"),
        # Romanian s and t, with a comma or a cedilla.
        (r"\u0219", "\u015f"),
        (r"\u021b", "\u0163"),
        # Yeh and kaf on Persian and Arabic keyboards.
        (r"[\u06cc\u0649]", "\u064a"),
        (r"\u06a9", "\u0643"),
    )
]
_NON_ASCII_DIGIT = regex.compile(r"(?![0-9])\p{Nd}")
_GENERATED_NAME = regex.compile(
    rf"(?:{_ADJECTIVES.replace(' ', '|')}) (?:{_ANIMALS.replace(' ', '|')}) [1-9][0-9]{{5}}(?: \(sim\))?"
)


def normalize_text(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).split())


def contains_email_address(name: str) -> bool:
    return bool(_EMAIL_ADDRESS.search(normalize_text(name)))


def fold_case(name: str) -> str:
    return unicodedata.normalize("NFKC", normalize_text(name).casefold())


def get_case_key(name: str) -> str:
    key = fold_case(name)
    for pattern, replacement in _KEYBOARD_VARIANTS:
        key = pattern.sub(replacement, key)
    return _NON_ASCII_DIGIT.sub(lambda digit: str(unicodedata.decimal(digit[0], digit[0])), key)


def get_confusable_key(name: str) -> str:
    # Applied twice, because case folding creates new confusables: M becomes m, which looks like rn.
    skeleton = _get_skeleton(_get_skeleton(normalize_text(name)).casefold())
    # Map i to l, because I is confusable with l and i is the lower case of I.
    return _REDUNDANT_DOT_ABOVE.sub("", skeleton.replace("i", "l")).replace(" ", "")


def generate_name() -> str:
    adjective, animal = secrets.choice(_ADJECTIVES.split()), secrets.choice(_ANIMALS.split())
    return f"{adjective} {animal} {secrets.randbelow(900_000) + 100_000}"


def _get_skeleton(text: str) -> str:
    return unicodedata.normalize("NFD", "".join(map(_get_prototype, unicodedata.normalize("NFD", text))))


@lru_cache(maxsize=4096)
def _get_prototype(character: str) -> str:
    # `confusables_data` wraps right-to-left characters in direction marks.
    table_key = character if character in confusables_data else f"\u200e{character}\u200e"
    group = [table_key, *(entry["c"] for entry in confusables_data.get(table_key, ()))]
    prototype: str = max(
        group, key=lambda glyph: (len(confusables_data.get(glyph, ())), glyph.isascii(), len(glyph), glyph)
    )
    return prototype.strip("\u200e")


def normalize_email(text: str) -> str:
    local_part, separator, domain = normalize_text(text).rpartition("@")
    return local_part + separator + _normalize_domain(domain)


@lru_cache(maxsize=4096)
def _normalize_domain(domain: str) -> str:
    try:
        ascii_domain = idna.encode(domain, uts46=True)
        unicode_domain = idna.decode(ascii_domain)
    except UnicodeError:
        return domain.lower()
    # Django's SMTP backend encodes with IDNA 2003, which maps some domains to others: straße.de to strasse.de.
    try:
        return unicode_domain if unicode_domain.encode("idna") == ascii_domain else ascii_domain.decode()
    except UnicodeError:
        return ascii_domain.decode()
