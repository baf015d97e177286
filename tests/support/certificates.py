import subprocess

from tests.support.programs import require_program


def create_certificate(directory):
    """Write a self-signed certificate for 127.0.0.1. Return its path and that of its key."""
    certificate, key = directory / "certificate.pem", directory / "key.pem"
    command = [require_program("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=tripeaks"]
    command += ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    return certificate, key
