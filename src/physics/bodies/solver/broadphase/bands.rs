//! A sorted sweep along x inside horizontal bands, which keeps it quick in tall heaps.

use std::{hint::select_unpredictable, ops::Range};

use crate::{
    math::{larger, smaller},
    physics::{
        bodies::{geometry::Aabb, scratch::Scratch},
        workers::{PerTile, Tiled, Tiling, refill},
    },
};

/// A band is this many typical boxes high. Lower, and boxes are listed in several bands; higher, and the sweep tests
/// more boxes that lie above each other.
const BOXES_PER_BAND: f32 = 2.0;
/// A sweep reports this many pairs for each box, plus [`SPARE_PAIRS`]. Only bodies heaped inside each other have
/// more, and would take quadratic time and memory.
const PAIRS_PER_BOX: usize = 24;
const SPARE_PAIRS: usize = 20_000;

/// Each band is cut into columns, so that there are this many cells for each box. Listing the boxes cell by cell leaves
/// little to sort.
const CELLS_PER_BOX: usize = 2;
/// That is sorted by insertion, unless it takes more moves than this for each box.
const MOST_MOVES: usize = 4;

#[derive(Clone, Copy, Default)]
struct BandEntry {
    bounds: Aabb,
    slot: u32,
    /// An integer that sorts as `min.x` does, and more quickly.
    order: i32,
    /// The largest `max.x` up to here in the band, which tells a search when to stop looking left.
    reach: f32,
    /// Whether its bottom is in this band.
    begins_here: bool,
}

impl BandEntry {
    fn new(bounds: Aabb, slot: u32) -> Self {
        let bits = bounds.min.x.to_bits().cast_signed();
        Self { bounds, slot, order: if bits < 0 { bits ^ i32::MAX } else { bits }, reach: 0.0, begins_here: false }
    }

    /// As [`Ruler::reports`], and quicker.
    #[inline(always)]
    fn reports(&self, other: &Self) -> bool {
        select_unpredictable(self.bounds.min.y > other.bounds.min.y, self.begins_here, other.begins_here)
    }
}

/// What is known of some boxes together.
#[derive(Clone, Copy)]
pub struct Survey {
    bottom: f32,
    top: f32,
    /// Of their left sides.
    left: f32,
    right: f32,
    heights: f32,
    height_bits: u64,
}

impl Default for Survey {
    fn default() -> Self {
        Self { bottom: f32::MAX, top: f32::MIN, left: f32::MAX, right: f32::MIN, heights: 0.0, height_bits: 0 }
    }
}

impl Survey {
    pub fn of_all(boxes: &[Aabb]) -> Self {
        boxes.iter().map(Self::of).fold(Self::default(), Self::merge)
    }

    fn of(&Aabb { min, max }: &Aabb) -> Self {
        let height = max.y - min.y;
        Self {
            bottom: min.y,
            top: max.y,
            left: min.x,
            right: min.x,
            heights: height,
            height_bits: height.to_bits().into(),
        }
    }

    pub fn merge(self, other: Self) -> Self {
        Self {
            bottom: smaller(self.bottom, other.bottom),
            top: larger(self.top, other.top),
            left: smaller(self.left, other.left),
            right: larger(self.right, other.right),
            heights: self.heights + other.heights,
            height_bits: self.height_bits + other.height_bits,
        }
    }
}

/// Maps a height to a band. The bands repeat, so that open space needs no more of them than a box.
#[derive(Clone, Copy, Default)]
struct Ruler {
    per_metre: f32,
    bottom: f32,
    /// The number of bands, a power of two, less one.
    mask: usize,
    left: f32,
    columns_per_metre: f32,
    columns: usize,
}

impl Ruler {
    fn fitting(Survey { bottom, top, left, right, heights, height_bits }: Survey, count: usize) -> Self {
        // A float's bits are close to its logarithm, so this is close to the geometric mean.
        let typical = f32::from_bits((height_bits / count as u64) as u32);
        let per_metre = 1.0 / (BOXES_PER_BAND * typical).max(heights / count as f32 / 2.0);
        let bands = ((((top - bottom) * per_metre) as usize).min(count) + 1).next_power_of_two();
        let columns = (CELLS_PER_BOX * count / bands).max(1);
        Self { per_metre, bottom, mask: bands - 1, left, columns_per_metre: columns as f32 / (right - left), columns }
    }

    fn column(&self, x: f32) -> usize {
        (((x - self.left) * self.columns_per_metre) as u32 as usize).min(self.columns - 1)
    }

    fn level(&self, y: f32) -> usize {
        ((y - self.bottom) * self.per_metre) as u32 as usize
    }

    fn band(&self, y: f32) -> usize {
        self.level(y) & self.mask
    }

    fn bands(self, bounds: &Aabb) -> impl Iterator<Item = usize> + use<> {
        let lowest = self.level(bounds.min.y);
        (lowest..self.level(bounds.max.y).min(lowest + self.mask) + 1).map(move |level| level & self.mask)
    }

    /// Adds a box's cell in each of its bands, with its index.
    #[inline(always)]
    fn list_cells(&self, bounds: &Aabb, index: u32, cells: &mut Vec<[u32; 2]>) {
        let column = self.column(bounds.min.x);
        let cell = |level: usize| [((level & self.mask) * self.columns + column) as u32, index];
        let lowest = self.level(bounds.min.y);
        let further = self.level(bounds.max.y).saturating_sub(lowest).min(self.mask);
        cells.push(cell(lowest));
        push_if(further > 0, cell(lowest + 1), cells);
        (2..further + 1).for_each(|step| cells.push(cell(lowest + step)));
    }

    /// Two boxes may share several bands; they are reported in the one where their overlap begins.
    fn reports(&self, band: usize, a: &Aabb, b: &Aabb) -> bool {
        self.band(if a.min.y > b.min.y { a.min.y } else { b.min.y }) == band
    }
}

#[derive(Clone, Default)]
pub struct Bands {
    ruler: Ruler,
    /// Where each band's entries start, and last where they all end.
    starts: Vec<u32>,
    /// The same for each cell.
    cell_starts: Vec<u32>,
    entries: Vec<BandEntry>,
    /// For each tile, the cell and the box of each entry.
    cells: Scratch<Vec<Vec<[u32; 2]>>>,
    /// The box in each place.
    placed: Scratch<Vec<u32>>,
}

impl Bands {
    /// Lists the boxes of the slots from `first` on, sorts the bands, and calls `then` with each part of them and
    /// its tile's entry in `outputs`.
    pub fn fill<T: Send>(
        &mut self,
        (boxes, survey): (&[Aabb], Survey),
        first: usize,
        tiling: Tiling,
        outputs: &mut [T],
        then: impl Fn(&BandRange, &mut T) + Sync,
    ) {
        let of_tile = |first: usize| boxes[first..].iter().take(tiling.tile_size);
        let ruler = Ruler::fitting(survey, boxes.len().max(1));
        self.ruler = ruler;
        self.cells.resize_with(tiling.tiles, Vec::new);
        tiling.each(PerTile(&mut self.cells), |first, PerTile(cells)| {
            refill(&mut cells[0], |cells| {
                (first as u32..).zip(of_tile(first)).for_each(|(index, bounds)| ruler.list_cells(bounds, index, cells))
            });
        });
        self.place_by_cell();
        self.entries.resize(self.placed.len(), BandEntry::default());
        let whole = BandRange {
            ruler,
            starts: &self.starts,
            bands: 0..ruler.mask + 1,
            entries: &mut self.entries,
            parts: tiling.tiles,
        };
        tiling.each((whole, PerTile(outputs)), |_, (mut part, PerTile(output))| {
            part.sort(&self.placed, |index| BandEntry::new(boxes[index as usize], first as u32 + index));
            then(&part, &mut output[0]);
        });
    }

    /// A counting sort. It takes one thread, and so moves only numbers.
    fn place_by_cell(&mut self) {
        self.cell_starts.clear();
        self.cell_starts.resize((self.ruler.mask + 1) * self.ruler.columns + 1, 0);
        // Once a cell is filled, its next free place is the start of the one after it.
        let (next, placed) = (&mut self.cell_starts[1..], &mut *self.placed);
        self.cells.iter().flatten().for_each(|[cell, _]| next[*cell as usize] += 1);
        let count = next.iter_mut().fold(0, |places, next| places + std::mem::replace(next, places));
        placed.resize(count as usize, 0);
        self.cells.iter().flatten().for_each(|&[cell, index]| {
            let next = &mut next[cell as usize];
            placed[*next as usize] = index;
            *next += 1;
        });
        self.starts.clear();
        self.starts.extend(self.cell_starts.iter().step_by(self.ruler.columns));
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn per_metre(&self) -> f32 {
        self.ruler.per_metre
    }

    /// Calls `found` with the slot of every box that overlaps `bounds`, for as long as that returns true.
    pub fn search(&self, bounds: &Aabb, mut found: impl FnMut(u32) -> bool) {
        if self.is_empty() {
            return;
        }
        for band in self.ruler.bands(bounds) {
            let entries = &self.entries[self.first_to_reach(bounds.min.x, band)..self.starts[band + 1] as usize];
            let near = entries.iter().take_while(|entry| entry.bounds.min.x <= bounds.max.x);
            let mut meeting =
                near.filter(|it| it.bounds.overlaps(bounds) && self.ruler.reports(band, &it.bounds, bounds));
            if !meeting.all(|entry| found(entry.slot)) {
                return;
            }
        }
    }

    /// No entry of the band before this one reaches as far as `x`. Starting from the cell at `x` spares a search through
    /// a long band, which would wait for memory at every step.
    fn first_to_reach(&self, x: f32, band: usize) -> usize {
        let cell = band * self.ruler.columns + self.ruler.column(x);
        let [start, end] = [cell, cell + 1].map(|cell| self.cell_starts[cell] as usize);
        let in_cell = start + self.entries[start..end].partition_point(|entry| entry.reach < x);
        let before = &self.entries[self.starts[band] as usize..in_cell];
        in_cell - before.iter().rev().take_while(|entry| entry.reach >= x).count()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.entries.as_slice()) + size_of::<u32>() * (self.starts.len() + self.cell_starts.len())
    }
}

/// Some consecutive bands.
pub struct BandRange<'a> {
    ruler: Ruler,
    starts: &'a [u32],
    bands: Range<usize>,
    entries: &'a mut [BandEntry],
    /// Into how many it will be cut.
    parts: usize,
}

/// The parts get about equally many entries.
impl Tiled for BandRange<'_> {
    fn cut(self, low_parts: usize, _: usize) -> (Self, Self) {
        let Self { ruler, starts, bands, entries, parts } = self;
        let (offset, share) = (starts[bands.start], entries.len() * low_parts / parts);
        let middle = bands.start + starts[bands.clone()].partition_point(|start| ((start - offset) as usize) < share);
        let (low, high) = entries.split_at_mut((starts[middle] - offset) as usize);
        (
            Self { ruler, starts, bands: bands.start..middle, entries: low, parts: low_parts },
            Self { ruler, starts, bands: middle..bands.end, entries: high, parts: parts - low_parts },
        )
    }
}

impl BandRange<'_> {
    /// Adds every two slots whose boxes overlap to `pairs`.
    pub fn sweep(&self, pairs: &mut Vec<[u32; 2]>) {
        let mut limit = pairs.len() + SPARE_PAIRS;
        for band in self.bands.clone() {
            let entries = &self.entries[self.range(band)];
            for (index, left) in entries.iter().enumerate() {
                limit += PAIRS_PER_BOX;
                for right in &entries[index + 1..] {
                    if right.bounds.min.x > left.bounds.max.x || pairs.len() >= limit {
                        break;
                    }
                    let meet = left.bounds.overlaps_in_y(&right.bounds) & left.reports(right);
                    push_if(meet, [left.slot, right.slot], pairs);
                }
            }
        }
    }

    fn range(&self, band: usize) -> Range<usize> {
        let offset = self.starts[self.bands.start];
        (self.starts[band] - offset) as usize..(self.starts[band + 1] - offset) as usize
    }

    /// Makes the entries from the indices of their boxes, and sorts them.
    fn sort(&mut self, placed: &[u32], entry_of: impl Fn(u32) -> BandEntry) {
        for band in self.bands.clone() {
            let range = self.range(band);
            let entries = &mut self.entries[range];
            entries
                .iter_mut()
                .zip(&placed[self.starts[band] as usize..])
                .for_each(|(entry, index)| *entry = entry_of(*index));
            sort_nearly_sorted(entries);
            let mut reach = f32::MIN;
            for entry in entries {
                reach = larger(reach, entry.bounds.max.x);
                entry.reach = reach;
                entry.begins_here = self.ruler.band(entry.bounds.min.y) == band;
            }
        }
    }
}

/// Adding and taking back is quicker than a branch that cannot be predicted.
#[inline(always)]
fn push_if(condition: bool, item: [u32; 2], list: &mut Vec<[u32; 2]>) {
    list.push(item);
    list.truncate(list.len() - usize::from(!condition));
}

fn sort_nearly_sorted(entries: &mut [BandEntry]) {
    let mut moves_left = MOST_MOVES * entries.len();
    for mut place in 1..entries.len() {
        while place > 0 && entries[place - 1].order > entries[place].order {
            if moves_left == 0 {
                return entries.sort_unstable_by_key(|entry| entry.order);
            }
            entries.swap(place - 1, place);
            (place, moves_left) = (place - 1, moves_left - 1);
        }
    }
}
