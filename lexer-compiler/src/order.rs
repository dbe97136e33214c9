//! The one sort of the compiler and the macros. Each use of the library's is compiled anew, in every user's first build.

/// Sorts by `key`, which is called once for each item. Equal items keep their order.
pub fn sort<T>(list: &mut [T], mut key: impl FnMut(&T) -> usize) {
    if list.len() < 2 {
        return;
    }
    let mut keys = Vec::with_capacity(list.len());
    while keys.len() < list.len() {
        keys.push((key(&list[keys.len()]) as u128) << 64 | keys.len() as u128);
    }
    swap_into_order(keys, &mut |first, second| list.swap(first, second));
}

/// Each of `keys` has its item's index in the low half.
fn swap_into_order(mut keys: Vec<u128>, swap: &mut dyn FnMut(usize, usize)) {
    keys.sort_unstable();
    // Each cycle of the permutation is walked once, and its places are then marked as right.
    for first in 0..keys.len() {
        let mut place = first;
        loop {
            let source = std::mem::replace(&mut keys[place], place as u128) as u64 as usize;
            if source == first || source == place {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}
