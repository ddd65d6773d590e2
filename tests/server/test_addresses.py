from ifaddr import IP, Adapter

from coreclue.server import addresses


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
