//! Which network reads a problem.

use std::sync::{Arc, LazyLock};

use crate::net::{Description, Network};

static SPECIALIST: LazyLock<Arc<Network>> = LazyLock::new(|| {
    let file = Description::read(&include_bytes!("../../data/problem-network.bin.gz")[..]);
    Arc::new(Network::new(file.expect("the tests solve problems with it")))
});

/// The built-in network knows that the empty board around a problem is worth more than the fight,
/// and expects both sides to play there. A weaker one that stays in the fight stands in for it.
pub fn instead_of(network: &Arc<Network>) -> &Arc<Network> {
    if network.name() == Description::built_in_name() { &SPECIALIST } else { network }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_built_in_network_is_replaced() {
        let mut description = Description::built_in();
        let built_in = Arc::new(Network::new(description.clone()));
        assert!(Arc::ptr_eq(instead_of(&built_in), &SPECIALIST));
        description.name = "another".into();
        let other = Arc::new(Network::new(description));
        assert!(Arc::ptr_eq(instead_of(&other), &other));
    }
}
