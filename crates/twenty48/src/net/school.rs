//! Teaches a network by self-play: temporal-difference learning on the boards after each slide.
//!
//! Whole games would spend their time on easy boards. So a game is cut into stages by its tile sum, the latest boards
//! to enter each stage are kept, and short runs start from those, as often as the course asks.

use super::{Dice, Learner};

/// How much of a target comes from later targets, and not from the next estimate.
const LAMBDA: f32 = 0.6;
/// A run ends this many stages after its start.
const RUN_STAGES: usize = 3;
/// The boards kept for each stage, and how many it needs before runs start from it.
const KEPT: usize = 64;
const ENOUGH: usize = 8;
/// Boards are shuffled in batches of at least this many before they are learnt from.
const BATCH: usize = 512;

/// What a network is to learn, and the game that it learns from. A position is a board after a slide.
pub trait Course {
    type Position: Copy + Eq;
    type Picked: AsRef<[u32]> + Copy;
    /// One run in this many begins with random moves, to meet the boards that people make.
    const STRAY_EVERY: usize;

    /// A board with no tiles.
    fn blank(&self) -> Self::Position;
    fn with_new_tile(&self, position: Self::Position, dice: &mut Dice) -> Self::Position;
    fn slides(&self, board: Self::Position) -> [Self::Position; 4];
    fn picked(&self, position: Self::Position) -> Self::Picked;
    fn stage(&self, position: Self::Position) -> usize;
    /// How often runs should start from each stage. None starts from a later one.
    fn stage_weights(&self) -> Vec<f32>;
    /// How to play on a board, given its slides and their log-odds.
    fn choose(&self, _board: Self::Position, slides: &[(Self::Position, f32)]) -> Choice {
        Choice::Surely(likeliest(slides.iter().map(|slide| slide.1)))
    }
    /// What `from` is worth when it leads to `to`, which is worth `worth`. A lost game is worth 0. The `pace` runs
    /// from 1 at first to 0 at the end of training.
    fn carried(&self, from: Self::Position, to: Self::Position, worth: f32, pace: f32) -> f32;
}

/// Of a board's slides.
pub enum Choice {
    Surely(usize),
    /// Each as often as its share.
    ByChance([f32; 4]),
}

/// The index of the highest of some log-odds, the first of equals.
#[inline]
pub fn likeliest(log_odds: impl Iterator<Item = f32>) -> usize {
    let higher = |best: (usize, f32), next: (usize, f32)| if next.1 > best.1 { next } else { best };
    log_odds.enumerate().reduce(higher).map_or(0, |(index, _)| index)
}

/// A move in a run.
#[derive(Clone, Copy)]
struct Step<P> {
    position: P,
    estimate: f32,
    /// By how much the choice of it fell short of what was to be expected. Allowing for that takes the noise of chance
    /// moves out of the targets.
    shortfall: f32,
}

struct Stage<P> {
    kept: Vec<P>,
    entered: u32,
    lost: u32,
}

/// A network and its training. The same seed and number of moves give the same network.
pub struct School<C: Course> {
    course: C,
    learner: Learner,
    dice: Dice,
    stages: Vec<Stage<C::Position>>,
    lessons: Vec<(C::Position, f32)>,
    /// The course's, but 0 for a stage with too few boards.
    open_weights: Vec<f32>,
    weights: Vec<f32>,
    moves: u64,
    planned_moves: u64,
}

impl<C: Course> School<C> {
    /// It learns ever more gently until it has seen `planned_moves`.
    pub fn new(course: C, learner: Learner, dice: Dice, planned_moves: u64) -> Self {
        let weights = course.stage_weights();
        let stage = |_| Stage { kept: Vec::new(), entered: 0, lost: 0 };
        let mut open_weights = vec![0.0; weights.len()];
        open_weights[0] = weights[0];
        Self {
            stages: (0..weights.len() + RUN_STAGES).map(stage).collect(),
            lessons: Vec::new(),
            moves: 0,
            course,
            learner,
            dice,
            open_weights,
            weights,
            planned_moves,
        }
    }

    pub fn learner(&self) -> &Learner {
        &self.learner
    }

    /// Plays and learns until at least this many moves have been learnt from in all.
    pub fn train_until(&mut self, moves: u64) {
        while self.moves < moves {
            while self.lessons.len() < BATCH {
                self.run();
            }
            self.learn();
        }
    }

    /// For each stage, the share of the runs in it since this was last asked that were not lost there.
    pub fn take_survival(&mut self) -> Vec<f32> {
        let share = |stage: &mut Stage<_>| {
            let (entered, lost) = (std::mem::take(&mut stage.entered), std::mem::take(&mut stage.lost));
            entered.saturating_sub(lost) as f32 / entered.max(1) as f32
        };
        self.stages.iter_mut().map(share).collect()
    }

    /// The number of moves in a whole game. It does not affect the training.
    pub fn game_length(&self, dice: &mut Dice) -> usize {
        let start = self.course.with_new_tile(self.course.blank(), dice);
        let next = |&position: &C::Position| Some(step(&self.course, &self.learner, position, dice)?.position);
        std::iter::successors(Some(start), next).count() - 1
    }

    /// Plays on from a kept board, and notes what each position turned out to be worth.
    fn run(&mut self) {
        let mut stage = self.dice.weighted(&self.open_weights);
        let last_stage = stage + RUN_STAGES;
        let is_counted = self.dice.below(C::STRAY_EVERY) != 0;
        let mut position = self.start(stage, !is_counted);
        self.stages[stage].entered += u32::from(is_counted);
        let mut path = Vec::with_capacity(256);
        let mut next = loop {
            let Some(step) = step(&self.course, &self.learner, position, &mut self.dice) else {
                self.stages[stage].lost += u32::from(is_counted);
                break None;
            };
            let reached = self.course.stage(step.position).min(last_stage);
            if reached > stage && is_counted {
                self.keep(reached, step.position);
                self.stages[reached].entered += u32::from(reached < last_stage);
            }
            if reached == last_stage {
                break Some((step.position, step.estimate + step.shortfall));
            }
            path.push(step);
            (position, stage) = (step.position, reached);
        };
        let (pace, first_lesson) = (self.pace(), self.lessons.len());
        for Step { position, estimate, shortfall } in path.into_iter().rev() {
            let target = next.map_or(0.0, |(to, worth)| self.course.carried(position, to, worth, pace));
            self.lessons.push((position, target));
            next = Some((position, LAMBDA * target + (1.0 - LAMBDA) * estimate + shortfall));
        }
        self.lessons[first_lesson..].reverse();
    }

    fn start(&mut self, stage: usize, strays: bool) -> C::Position {
        let Self { course, dice, stages, .. } = self;
        let kept = &stages[stage].kept;
        let mut position =
            if stage == 0 { course.with_new_tile(course.blank(), dice) } else { kept[dice.below(kept.len())] };
        // From 1 to 64 moves, each doubling as likely as the next.
        let random_moves = if strays { 1 << dice.below(7) } else { 0 };
        for _ in 0..random_moves {
            let board = course.with_new_tile(position, dice);
            let slid = course.slides(board)[dice.below(4)];
            position = if slid == board { position } else { slid };
        }
        position
    }

    fn keep(&mut self, stage: usize, position: C::Position) {
        let kept = &mut self.stages[stage].kept;
        if kept.len() < KEPT {
            kept.push(position);
        } else {
            kept[self.dice.below(KEPT)] = position;
        }
        if kept.len() == ENOUGH && stage < self.weights.len() {
            self.open_weights[stage] = self.weights[stage];
        }
    }

    fn pace(&self) -> f32 {
        self.planned_moves.saturating_sub(self.moves) as f32 / self.planned_moves.max(1) as f32
    }

    fn learn(&mut self) {
        let pace = self.pace();
        self.dice.shuffle(&mut self.lessons);
        let mut picked = self.course.picked(self.lessons[0].0);
        for (index, &(_, target)) in self.lessons.iter().enumerate() {
            let next = self.lessons.get(index + 1).map_or(picked, |&(position, _)| self.course.picked(position));
            self.learner.fetch(next.as_ref());
            self.learner.learn(picked.as_ref(), target, pace);
            picked = next;
        }
        self.moves += self.lessons.len() as u64;
        self.lessons.clear();
    }
}

/// Adds a tile and makes the course's slide. `None` if the game is lost.
#[inline(always)]
fn step<C: Course>(course: &C, learner: &Learner, position: C::Position, dice: &mut Dice) -> Option<Step<C::Position>> {
    let board = course.with_new_tile(position, dice);
    let (mut slides, mut picks, mut count) = ([(board, 0.0); 4], [None; 4], 0);
    for slid in course.slides(board).into_iter().filter(|&slid| slid != board) {
        let picked = course.picked(slid);
        learner.fetch(picked.as_ref());
        (slides[count].0, picks[count]) = (slid, Some(picked));
        count += 1;
    }
    for ((_, log_odds), picked) in slides.iter_mut().zip(picks.iter().flatten()) {
        *log_odds = learner.log_odds(picked.as_ref());
    }
    let slides = Some(&slides[..count]).filter(|_| count > 0)?;
    let estimate = |index: usize| learner.logistic().chance(slides[index].1 as i32);
    let (chosen, shortfall) = match course.choose(board, slides) {
        Choice::Surely(chosen) => (chosen, 0.0),
        Choice::ByChance(shares) => {
            let chosen = dice.weighted(&shares);
            (chosen, (0..count).map(|index| shares[index] * estimate(index)).sum::<f32>() - estimate(chosen))
        }
    };
    Some(Step { position: slides[chosen].0, estimate: estimate(chosen), shortfall })
}
