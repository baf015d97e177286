"""The canonical form of an email address. It is stored, so a change to it needs a data migration."""

import idna

from accounts.names import normalize_text


def normalize_email(text: str) -> str:
    """Return the canonical form of `text`, which need not be a valid address. The local part keeps its case."""
    local_part, separator, domain = normalize_text(text).rpartition("@")
    return local_part + separator + _normalize_domain(domain)


def _normalize_domain(domain: str) -> str:
    """Return the lower-case Unicode form of `domain`, as mapped by UTS 46."""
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
