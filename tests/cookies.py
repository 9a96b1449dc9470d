"""Lets a browser be a player whom a test has put in a store."""

import base64
import hashlib
import json

from itsdangerous import TimestampSigner

from engine.house.store.players import kept_secret


def cookie(database, player):
    """The name and value of the cookie that a server on this store would have given that player."""
    secret = kept_secret(database, "cookie")
    session = base64.b64encode(json.dumps({"id": str(player), "player": player}).encode())
    name = f"upcard-{hashlib.sha256(secret.encode()).hexdigest()[:8]}"
    return name, TimestampSigner(secret).sign(session).decode()
