//! Union-find: which cells are already joined to one another.

pub struct DisjointSets {
    /// A member's parent never has a lower number than the member.
    parents: Vec<u32>,
}

impl DisjointSets {
    pub fn new(members: usize) -> Self {
        Self { parents: (0..members as u32).collect() }
    }

    /// Joins the sets of two members. Returns false if they were already in the same set. This is
    /// Rem's algorithm with splicing, which climbs both trees at once and needs no ranks.
    #[inline]
    pub fn join(&mut self, mut a: usize, mut b: usize) -> bool {
        loop {
            let above_a = self.parents[a];
            let above_b = self.parents[b];
            if above_a == above_b {
                return false;
            }
            let (low, high) = if above_a < above_b { (a, b) } else { (b, a) };
            let above_low = above_a.min(above_b) as usize;
            self.parents[low] = above_a.max(above_b);
            if above_low == low {
                return true;
            }
            a = above_low;
            b = high;
        }
    }

    /// The highest member of this member's set.
    pub fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            let grandparent = self.parents[self.parents[member] as usize];
            self.parents[member] = grandparent;
            member = grandparent as usize;
        }
        member
    }
}
