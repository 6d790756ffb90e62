//! The addresses at which the server is reached.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

/// How this computer reaches a listener.
pub(super) fn for_host(bound: SocketAddr) -> SocketAddr {
    match bound.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => (Ipv4Addr::LOCALHOST, bound.port()).into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => (Ipv6Addr::LOCALHOST, bound.port()).into(),
        _ => bound,
    }
}

/// How another device most likely reaches a listener.
pub(super) fn for_guests(bound: SocketAddr) -> SocketAddr {
    if !bound.ip().is_unspecified() {
        return bound;
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let own = interfaces.iter().map(if_addrs::Interface::ip).filter(|ip| ip.is_ipv4() == bound.is_ipv4());
    likeliest_on_a_home_network(own).map_or(for_host(bound), |ip| (ip, bound.port()).into())
}

/// Routers mostly hand out 192.168, while VPNs and containers take the other private ranges.
fn likeliest_on_a_home_network(addresses: impl Iterator<Item = IpAddr>) -> Option<IpAddr> {
    addresses.filter(|ip| !ip.is_loopback()).min_by_key(|ip| match ip {
        IpAddr::V4(ip) if ip.is_private() => [192, 10, 172].iter().position(|&first| first == ip.octets()[0]),
        IpAddr::V4(ip) => Some(3 + usize::from(ip.is_link_local())),
        IpAddr::V6(ip) => Some(3 + usize::from(ip.is_unicast_link_local())),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn invitations_name_the_home_network() {
        let pick = |all: &str| likeliest_on_a_home_network(all.split(' ').map(|ip| ip.parse().unwrap()));
        assert_eq!(pick("127.0.0.1 172.17.0.1 10.8.0.2 192.168.1.20"), Some([192, 168, 1, 20].into()));
        assert_eq!(pick("127.0.0.1 172.17.0.1 10.8.0.2"), Some([10, 8, 0, 2].into()));
        assert_eq!(pick("127.0.0.1"), None);
    }
}
