import pytest
from ifaddr import IP, Adapter

from coreclue.server import addresses
from coreclue.server.adapters import lan_addresses


def adapter(name, *ips):
    return Adapter(name, name, [IP(ip, 24, name) for ip in ips])


def test_phones_are_offered_the_home_network_before_a_virtual_one(monkeypatch):
    found = [
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "172.17.0.1"),
        adapter("eth0", "169.254.3.3"),
        adapter("wlan0", ("fe80::1", 0, 0), "192.168.1.20"),
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: found)
    address = addresses.Address("0.0.0.0", 8467)
    assert address.for_phones() == ["http://192.168.1.20:8467", "http://172.17.0.1:8467"]
    assert (address.own(), address.this_computer_only) == ("http://127.0.0.1:8467", False)


@pytest.mark.parametrize(
    ("real", "ours"),
    [
        ("Intel(R) Wi-Fi 6 AX201 160MHz", "10.0.0.23"),
        ("Realtek PCIe GbE Family Controller", "192.168.178.40"),
        ("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1"),
        ("en0", "172.20.10.2"),
        ("wlp3s0", "100.64.7.9"),
    ],
)
@pytest.mark.parametrize(
    ("other", "theirs", "prefix"),
    [
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1", 24),
        ("VMware Virtual Ethernet Adapter for VMnet8", "192.168.10.1", 24),
        ("Hyper-V Virtual Ethernet Adapter", "192.168.112.1", 20),
        ("TAP-Windows Adapter V9", "192.168.100.6", 24),
        ("WireGuard Tunnel", "192.168.2.2", 24),
        ("Cisco AnyConnect Secure Mobility Client", "192.168.20.9", 24),
        ("bridge100", "192.168.64.1", 24),
        ("utun4", "192.168.3.7", 24),
        ("Acme Office Link", "192.168.0.77", 32),
        ("Acme Emulator", "192.168.99.1", 24),
    ],
)
def test_wifi_a_cable_or_a_hotspot_comes_before_a_virtual_machine_or_a_vpn(real, ours, other, theirs, prefix):
    found = [Adapter("{1}", other, [IP(theirs, prefix, "Ethernet 2")]), adapter(real, ours)]
    assert lan_addresses(found) == [ours, theirs]


def test_an_address_counts_as_reached_only_from_another_device():
    everywhere = addresses.Address("0.0.0.0", 8467)
    assert everywhere.reached_at("10.0.0.9", "10.0.0.23") == "http://10.0.0.23:8467"
    assert everywhere.reached_at("10.0.0.23", "10.0.0.23") is None
    assert addresses.Address("::", 1).reached_at("::ffff:10.0.0.9", "::ffff:10.0.0.2") == "http://10.0.0.2:1"
    proxied = addresses.Address("127.0.0.1", 8467, "https://games.example.org")
    assert proxied.reached_at("127.0.0.1", "127.0.0.1") == "https://games.example.org"
