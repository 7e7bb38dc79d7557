"""This machine's addresses, as far as it can tell without asking anyone."""

import re
from ipaddress import ip_address

import ifaddr

from skirmish.content.problems import quoted

EVERY_ADDRESS = "0.0.0.0"
THIS_MACHINE = "127.0.0.1"
_EVERY_IPV6_ADDRESS = "::"
_THIS_MACHINE_BY_IPV6 = "::1"
_VIRTUAL_ADAPTER = re.compile(
    r"docker|br-|veth|virbr|vmnet|vboxnet|lx[cd]br|incusbr|podman|cni|flannel|bridge1\d\d"
    r"|hyper-v virtual|virtualbox|vmware",
    re.IGNORECASE,
)
"""An adapter whose name starts like this usually leads only to containers or virtual machines."""


def numeric_address(text: str) -> str:
    """Raises ValueError. A name is refused, since looking it up would contact a name server."""
    try:
        return THIS_MACHINE if text.lower() == "localhost" else str(ip_address(text))
    except ValueError:
        raise ValueError(f"{quoted(text)} is not an address, such as {THIS_MACHINE}.") from None


def every_address() -> str:
    """What to listen on for a friend on another machine: IPv4, unless only IPv6 leads out."""
    if _own_addresses(version=6, virtual=False) and not _own_addresses(version=4, virtual=False):
        return _EVERY_IPV6_ADDRESS
    return EVERY_ADDRESS


def reached_at(listen: str) -> list[str]:
    """The addresses at which a server answers, with the likeliest to be of use first."""
    address = ip_address(listen)
    if not address.is_unspecified:
        return [listen]
    loopback = THIS_MACHINE if address.version == 4 else _THIS_MACHINE_BY_IPV6
    return [
        *_own_addresses(address.version, virtual=False),
        loopback,
        *_own_addresses(address.version, virtual=True),
    ]


def _own_addresses(version: int, virtual: bool) -> list[str]:
    """The IPv4 or IPv6 addresses of the virtual adapters, or of all the others."""
    found = []
    for adapter in ifaddr.get_adapters():
        is_virtual = _VIRTUAL_ADAPTER.match(adapter.nice_name) is not None
        if is_virtual != virtual:
            continue
        for entry in adapter.ips:
            # ifaddr gives an IPv6 address as the first item of a tuple.
            address = ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
            if address.version == version and not (address.is_loopback or address.is_link_local):
                found.append(str(address))
    return found
