//! A small island's contacts with tracks. They are found anew for every interval, each as a pair of its own.

use std::f64::consts::PI;

use super::{
    island::Island,
    pair::{OnTrack, Pair},
    touch::Touch,
};
use crate::physics::bodies::{
    geometry::Foothold,
    store::Motion,
    tolerance::{SLOP, TOUCH},
};

/// A body runs along a stretch while it is within this fraction of its size from it.
const RIDING: f64 = 0.5;
/// It passes through the stretches to which the track turns by more than this from there, in rad. Less is a groove.
const LOOP: f64 = PI + 0.05;
/// The most places at which one body is held by one track.
const MOST_FOOTHOLDS: usize = 24;
/// Near a track that does not hold it, a body moves at most so many times its size before it looks again.
const FARTHEST_MOVE: f64 = 4.0;
/// Its gap is sampled at least this many times in the way of its size.
const SAMPLES: f64 = 4.0;
const HALVINGS: usize = 48;

impl Island<'_> {
    /// Replaces the pairs with tracks.
    pub fn find_footholds(&mut self) {
        let mut former = std::mem::take(&mut self.work.former_footholds);
        let first = self.pairs.partition_point(|pair| pair.on_track.is_none());
        former.clear();
        former.extend(self.pairs.drain(first..));
        self.exchanges.extend(former.iter_mut().filter_map(Pair::take_exchange));
        for index in 0..self.work.riders.len() {
            let first = self.pairs.len();
            self.list_footholds(self.work.riders[index]);
            self.recall(first, &former);
        }
        self.work.former_footholds = former;
    }

    fn list_footholds(&mut self, (index, track, chord): (usize, usize, u32)) {
        let (member, left) = (&self.work.members[index], self.time.h - self.elapsed);
        let body = &self.store.properties[member.slot];
        let trend = member.free_acceleration.truncate().length() + member.motion.acceleration.length();
        let reach = body.size + 2.0 * (self.outline_speed(index, &member.motion) + trend * left) * left;
        if !self.tracks[track].may_be_near(member.motion.position, body.radius + reach) {
            return;
        }
        let mut blank = Pair::new([chord, member.slot as u32], [0, index], self.store, self.surfaces);
        blank.keys[0] = self.store.records[chord as usize].track.unwrap_or_default();
        let (curve, shape, first) = (&self.tracks[track], body.placed(&member.motion), self.pairs.len());
        Foothold::find_all(curve, shape, reach, |mut foothold| {
            let manifold = foothold.manifold(curve, shape, body.size);
            let gap =
                if manifold.count > 0 { manifold.separation } else { manifold.separation.abs().max(TOUCH * body.size) };
            if gap <= reach {
                self.pairs.push(Pair { on_track: Some(OnTrack { track, foothold, gap, is_ridden: false }), ..blank });
            }
        });
        self.pairs[first..].sort_unstable_by(|a, b| gap(a).abs().total_cmp(&gap(b).abs()));
        self.pairs.truncate(first + MOST_FOOTHOLDS);
    }

    /// Gives the pairs of one body and one track their last forces, and lets the body through other stretches.
    fn recall(&mut self, first: usize, former: &[Pair]) {
        let pairs = &mut self.pairs[first..];
        let Some((keys, size, on)) = pairs.first().and_then(|pair| Some((pair.keys, pair.size, pair.on_track?))) else {
            return;
        };
        let curve = &self.tracks[on.track];
        let former = || former.iter().filter(|pair| pair.keys == keys).filter_map(|pair| Some((pair, pair.on_track?)));
        let way = |a: &OnTrack, b: &OnTrack| curve.between(a.foothold.s, b.foothold.s);
        for pair in pairs.iter_mut() {
            let Some(now) = pair.on_track else { continue };
            let alike = former().filter(|(_, old)| old.foothold.feature == now.foothold.feature);
            let nearest =
                |a: &(&Pair, OnTrack), b: &(&Pair, OnTrack)| way(&a.1, &now)[0].total_cmp(&way(&b.1, &now)[0]);
            let same = alike.filter(|(_, old)| way(old, &now)[1] <= LOOP).min_by(nearest);
            if let Some((old, _)) = same {
                (pair.forces, pair.is_off) = (old.forces, old.is_off && now.gap < -SLOP * size);
            }
        }
        let last = former().find(|(_, old)| old.is_ridden).map(|(_, old)| old);
        let near = || pairs.iter().enumerate().filter(|(_, pair)| !pair.is_off && gap(pair) < RIDING * size);
        let goes_on = |pair: &Pair| pair.on_track.zip(last).is_some_and(|(now, last)| way(&last, &now)[1] <= LOOP);
        let ridden = near().find(|(_, pair)| goes_on(pair)).or(near().next()).map(|(index, _)| index);
        let Some(ridden) = ridden.and_then(|index| pairs[index].on_track.as_mut()) else { return };
        ridden.is_ridden = true;
        let ridden = *ridden;
        pairs.iter_mut().for_each(|pair| pair.is_off |= pair.on_track.is_some_and(|now| way(&ridden, &now)[1] > LOOP));
    }

    /// The speed of the fastest point of a member's outline.
    fn outline_speed(&self, member: usize, motion: &Motion) -> f64 {
        motion.velocity.length() + motion.spin.abs() * self.properties(member).swing
    }

    /// The seconds until a held body comes to where the track has turned by `angle` or ends, or until one that is not
    /// held must look again.
    pub fn time_along_track(&self, pair: &Pair, on: OnTrack, touch: &Touch, angle: f64) -> f64 {
        let (member, curve) = (pair.members[1], &self.tracks[on.track]);
        let motion = &self.work.members[member].motion;
        if pair.is_off {
            f64::INFINITY
        } else if !touch.points().iter().any(|point| point.touches) {
            on.gap.max(FARTHEST_MOVE * pair.size) / self.outline_speed(member, motion)
        } else if on.foothold.follows_curve() && !curve.is_end(on.foothold.s) {
            let speed = curve.at(on.foothold.s).tangent().dot(motion.velocity_at(touch.manifold.points[0]));
            let run = curve.run_until_turned(on.foothold.s, speed > 0.0, angle) + TOUCH * pair.size;
            run / (speed.abs() * on.foothold.gearing(curve, touch.manifold.radius))
        } else {
            f64::INFINITY
        }
    }

    /// The seconds until a body that has no row at a foothold meets the track there, if that is within the `h` at whose
    /// `end` it is.
    pub fn meeting_track(&self, pair: &Pair, on: OnTrack, end: &Motion, h: f64) -> Option<f64> {
        let member = pair.members[1];
        let speed = self.outline_speed(member, end).max(self.outline_speed(member, &self.work.members[member].motion));
        let gap_at = |seconds: f64| {
            let (mut foothold, shape) = (on.foothold, self.properties(member).placed(&end.before(h - seconds)));
            let manifold = foothold.manifold(&self.tracks[on.track], shape, pair.size);
            if manifold.count > 0 { manifold.separation } else { manifold.separation.abs().max(TOUCH * pair.size) }
        };
        let level = on.gap.min(TOUCH * pair.size / 2.0);
        let (mut clear, mut sampled, mut gap) = (0.0, 0.0, on.gap);
        while gap >= level - TOUCH * pair.size {
            clear = if gap >= level { sampled } else { clear };
            if sampled >= h || gap > speed * (h - sampled) {
                return None;
            }
            sampled = (sampled + (gap.max(pair.size / SAMPLES) / speed).max(h / 1024.0)).min(h);
            gap = gap_at(sampled);
        }
        for _ in 0..HALVINGS {
            let middle = f64::midpoint(clear, sampled);
            *(if gap_at(middle) >= level { &mut clear } else { &mut sampled }) = middle;
        }
        gap.is_finite().then_some(sampled)
    }
}

fn gap(pair: &Pair) -> f64 {
    pair.on_track.map_or(f64::INFINITY, |on| on.gap)
}
