"""This machine's addresses, as far as it can tell without asking anyone."""

import re
from ipaddress import ip_address

import ifaddr

from skirmish.content.problems import quoted

EVERY_ADDRESS = "0.0.0.0"
THIS_MACHINE = "127.0.0.1"
_EVERY_IPV6_ADDRESS = "::"
_THIS_MACHINE_BY_IPV6 = "::1"
_INWARD = re.compile(
    r"docker|br-|veth|virbr|vmnet|vboxnet|lx[cd]br|incusbr|podman|cni|flannel|bridge1\d\d"
    r"|hyper-v virtual|virtualbox|vmware",
    re.IGNORECASE,
)
"""How the names begin of adapters that usually lead only to containers and virtual machines."""


def numeric_address(text: str) -> str:
    """Raises ValueError. A name is refused, since looking it up would contact a name server."""
    try:
        return THIS_MACHINE if text.lower() == "localhost" else str(ip_address(text))
    except ValueError:
        raise ValueError(f"{quoted(text)} is not an address, such as {THIS_MACHINE}.") from None


def every_address() -> str:
    """What to listen on for a friend on another machine: IPv4, unless only IPv6 leads out."""
    if _own(version=6, inward=False) and not _own(version=4, inward=False):
        return _EVERY_IPV6_ADDRESS
    return EVERY_ADDRESS


def reached_at(listen: str) -> list[str]:
    """The addresses at which a server answers, with the likeliest to be of use first."""
    address = ip_address(listen)
    if not address.is_unspecified:
        return [listen]
    loopback = THIS_MACHINE if address.version == 4 else _THIS_MACHINE_BY_IPV6
    return [*_own(address.version, inward=False), loopback, *_own(address.version, inward=True)]


def _own(version: int, inward: bool) -> list[str]:
    cards = (it for it in ifaddr.get_adapters() if bool(_INWARD.match(it.nice_name)) == inward)
    # An IPv6 address comes first in a tuple.
    texts = (it.ip if isinstance(it.ip, str) else it.ip[0] for card in cards for it in card.ips)
    return [
        str(it)
        for it in map(ip_address, texts)
        if it.version == version and not (it.is_loopback or it.is_link_local)
    ]
