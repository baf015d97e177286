from email import policy

from django.core.mail import EmailMessage
from django.core.mail.backends.filebased import EmailBackend

# A line over `max_line_length` (default 78) makes the body quoted-printable, which splits a link over several lines.
_LONG_LINE_POLICY = policy.default.clone(max_line_length=998)


class TextFileBackend(EmailBackend):
    """Mail backend that writes each message as a UTF-8 file from which an operator can copy the link."""

    def write_message(self, message: EmailMessage) -> None:
        self.stream.write(message.message(policy=_LONG_LINE_POLICY).as_bytes())  # type: ignore[arg-type]
