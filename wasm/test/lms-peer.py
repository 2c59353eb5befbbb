# Has pyhsslms make one key, sign with it and verify. The request and the answer are JSON, with bytes in hex.
import json
import sys

from pyhsslms import pyhsslms as peer

request = json.load(sys.stdin)
key = peer.LmsPrivateKey(
    peer.lms_sha256_m24_h10,
    peer.lmots_sha256_n24_w4,
    SEED=bytes.fromhex(request["seed"]),
    I=bytes.fromhex(request["id"]),
)


def sign(leaf, message, randomiser):
    key.q = leaf
    peer.randBytes = lambda length: bytes.fromhex(randomiser)
    return key.sign(bytes.fromhex(message)).hex()


def verify(message, signature):
    try:
        return bool(key.publicKey().verify(bytes.fromhex(message), bytes.fromhex(signature)))
    except ValueError:
        return False


answer = {
    "publicKey": key.publicKey().serialize().hex(),
    "signatures": [sign(**case) for case in request["sign"]],
    "verdicts": [verify(**case) for case in request["verify"]],
}
json.dump(answer, sys.stdout)
