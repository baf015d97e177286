"""Email verification and password reset mail. Requests queue it, and a background task sends it."""

import datetime as dt
import logging
import re
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core import signing
from django.core.mail import send_mail
from django.db import transaction
from django.utils import timezone

from accounts import rate_limits
from accounts.emails import normalize_email
from accounts.models import PendingMail, Player
from common.leases import Lease
from common.problems import Problem

VERIFY_LINK_LIFETIME = dt.timedelta(days=3)
SEND_LEASE = Lease("send_after", dt.timedelta(minutes=1))
"""Prevents two workers from sending the same mail. A failed mail is retried when its lease expires."""
MAX_MAILS_PER_RUN = 100
SMTP_AUTHENTICATION_REQUIRED = 530
MAX_MAIL_AGE = dt.timedelta(days=1)

logger = logging.getLogger(__name__)


def queue_verification_mail(player: Player) -> None:
    # Addresses that differ only in a +tag reach the same mailbox, so they share a rate limit.
    mailbox = re.sub(r"\+[^@]*", "", player.email.lower())
    if player.email and not player.email_verified and rate_limits.MAILS_BY_RECIPIENT.try_consume(mailbox):
        PendingMail.objects.create(player=player, kind=PendingMail.Kind.VERIFY, address=player.email)


@transaction.atomic
def set_email(player: Player, email: str) -> None:
    if email != player.email:
        player.email, player.email_verified = email, False
        Player.objects.filter(id=player.id).update(email=email, email_verified=False)
    queue_verification_mail(player)


def verify_email(link_token: str) -> None:
    try:
        public_id, email = signing.loads(link_token, salt="verify email", max_age=VERIFY_LINK_LIFETIME)
    except signing.BadSignature:
        raise Problem("invalid_link") from None
    # A link that 0.1.0 sent contains the address as it was stored then.
    if not Player.objects.filter(public_id=public_id, email__in=[email, normalize_email(email)]).update(
        email_verified=True
    ):
        raise Problem("invalid_link")


def queue_reset_mail(email: str) -> None:
    """Queue the mail without revealing whether `email` is registered, even through a rate limit error."""
    for player in Player.objects.filter_by_confirmed_email(email):
        if rate_limits.MAILS_BY_ACCOUNT.try_consume(("reset", player.id)):
            PendingMail.objects.create(player=player, kind=PendingMail.Kind.RESET, address=player.email)


def get_player_by_reset_token(link_token: str) -> Player:
    try:
        public_id, reset_token = signing.loads(link_token, salt="reset password")
    except signing.BadSignature:
        raise Problem("invalid_link") from None
    player = Player.objects.filter(public_id=public_id).first()
    # Django's token covers the password hash and the email, so changing either one invalidates the link.
    if player is None or not default_token_generator.check_token(player, reset_token):
        raise Problem("invalid_link")
    return player


def send_pending_mail() -> None:
    PendingMail.objects.filter(created_at__lt=timezone.now() - MAX_MAIL_AGE).delete()
    for _ in range(MAX_MAILS_PER_RUN):
        mail_ids = SEND_LEASE.acquire(PendingMail.objects.order_by("send_after"))
        pending = PendingMail.objects.filter(id__in=mail_ids).select_related("player").first()
        if pending is None:
            return
        try:
            if pending.address == pending.player.email:
                send_mail(*_compose_mail(pending), None, [pending.address])
        except (OSError, ValueError) as error:
            is_permanent = _is_permanent_rejection(error)
            logger.warning("mail not sent", extra={"cause": type(error).__name__, "will_retry": not is_permanent})
            if not is_permanent:
                continue
        pending.delete()


def _is_permanent_rejection(error: Exception) -> bool:
    """Return whether this mail can never be sent. A rejected sign-in or sender is retried: an operator can fix it."""
    match error:
        case SMTPRecipientsRefused():
            return all(code >= 500 and code != SMTP_AUTHENTICATION_REQUIRED for code, _ in error.recipients.values())
        case SMTPDataError():
            return error.smtp_code >= 500
    # A TLS certificate error is both an OSError and a ValueError. Any other ValueError is about the address.
    return not isinstance(error, OSError)


def _compose_mail(pending: PendingMail) -> tuple[str, str]:
    player = pending.player
    if pending.kind == PendingMail.Kind.VERIFY:
        token = signing.dumps([str(player.public_id), player.email], salt="verify email")
        subject, action, page = "Confirm your email address", "confirm this address", "verify-email"
    else:
        token = signing.dumps(
            [str(player.public_id), default_token_generator.make_token(player)], salt="reset password"
        )
        subject, action, page = "Reset your password", "choose a new password", "reset-password"
    # The token is in the URL fragment, which browsers do not send, so it reaches no server log.
    link = f"{settings.PUBLIC_URL}/#/{page}/{token}"
    text = (
        f'Open this link to {action} for the Tri-Peaks account "{player.username}":\n\n{link}\n\n'
        "If you did not ask for this, ignore this mail.\n"
    )
    return f"Tri-Peaks: {subject}", text
