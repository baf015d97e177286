from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id with 19 MiB and parallelism 1. With Django's 100 MiB and 8, a few logins can saturate every CPU."""

    memory_cost = 19 * 1024
    parallelism = 1
