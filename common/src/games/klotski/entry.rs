//! Klotski in the catalogue, with its traditional layouts, and as people see it.

use super::tray::{EXIT, ROWS};
use super::{Klotski, Metric, Shape, Tray};
use crate::grid::{Point, Step, points};
use crate::model::scene::{Cell, Gesture, Mark, Piece, Region, Scene, Surface, Terrain};
use crate::model::{
    Entry, GameOption, Message, Phrasebook, Playable, Presented, RecordTable, Values, Variant,
};

pub(super) static WORDS: Phrasebook = crate::phrasebook!();

/// The game's entry.
pub static ENTRY: Entry = Entry {
    id: "klotski",
    words: &WORDS,
    program: "klotski-proto",
    options: &[LAYOUT_OPTION, METRIC_OPTION],
    opening_moves: 0,
    protocols: &[],
    open,
};

const METRIC_OPTION: GameOption = GameOption {
    name: "metric",
    values: Values::OneOf(&Metric::NAMES),
    default: Metric::NAMES[0],
    is_for_engine: true,
};

const LAYOUT_OPTION: GameOption = GameOption {
    name: "layout",
    values: Values::OneOf(&LAYOUT_IDS),
    default: LAYOUTS[0].id,
    is_for_engine: false,
};

fn open(variant: &Variant) -> Result<Box<dyn crate::model::Table>, Message> {
    let mut table = RecordTable::open(Klotski::new(LAYOUTS[0].tray(), variant.value("metric")?));
    let layout = Layout::named(&variant.value::<String>("layout")?)?;
    table.set_position(layout.position).map(|()| table)
}

/// A layout with a traditional name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The name in pinyin.
    pub id: &'static str,
    /// As a position is written.
    pub position: &'static str,
}

impl Layout {
    /// The layout with this id, or this name in either language.
    pub fn named(name: &str) -> Result<Layout, Message> {
        let id = ENTRY.read_value(&LAYOUT_OPTION, name).unwrap_or_default();
        LAYOUTS.into_iter().find(|layout| layout.id == id).ok_or_else(|| {
            WORDS.say("unknown-layout").with("name", crate::text::printable(&format!("{name:.40}")))
        })
    }

    /// Its name.
    pub fn name(self) -> Message {
        ENTRY.value_label(&LAYOUT_OPTION, self.id)
    }

    /// Its blocks.
    pub fn tray(self) -> Tray {
        self.position.parse().expect("the named layouts are sound")
    }
}

/// The named layouts. The first is the usual start.
pub const LAYOUTS: [Layout; 40] = [
    Layout { id: "hengdao-lima", position: "VCCV/VCCV/VHHV/VSSV/S..S" },
    Layout { id: "zhihui-ruoding", position: "VCCV/VCCV/SHHS/VSSV/V..V" },
    Layout { id: "jiangyong-caoying", position: ".CC./VCCV/VVVV/SVVS/HHSS" },
    Layout { id: "qitou-bingjin", position: "VCCV/VCCV/SSSS/VHHV/V..V" },
    Layout { id: "bingfen-sanlu", position: "SCCS/VCCV/VHHV/VSSV/V..V" },
    Layout { id: "yusheng-xili", position: "VCCS/VCCS/VHHV/VV.V/SV.S" },
    Layout { id: "zuoyou-bubing", position: "SCCS/SCCS/VVVV/VVVV/.HH." },
    Layout { id: "taohua-yuanzhong", position: "SCCS/VCCV/VVVV/SVVS/.HH." },
    Layout { id: "yilu-jinjun", position: "VCCS/VCCS/VVVS/VVVS/.HH." },
    Layout { id: "yilu-shunfeng", position: "VCCS/VCCS/VHHV/VSVV/.SV." },
    Layout { id: "weier-bujian", position: "VCCS/VCCS/VHHS/VVVS/.VV." },
    Layout { id: "jiezu-xiandeng", position: "SCCS/SCCS/.HH./VVVV/VVVV" },
    Layout { id: "chachi-nanfei", position: "VCCS/VCCS/HHSS/VHHV/V..V" },
    Layout { id: "shoukou-ruping-1", position: "VCCV/VCCV/SV.S/SV.S/HHHH" },
    Layout { id: "shoukou-ruping-2", position: "SCCS/VCCV/VV.V/SV.S/HHHH" },
    Layout { id: "shuangjiang-danglu", position: "VCCS/VCCS/VHHV/VHHV/S..S" },
    Layout { id: "hengma-dangguan", position: "VCCV/VCCV/HHHH/SV.S/SV.S" },
    Layout { id: "cengceng-shefang-1", position: "VCCV/VCCV/SHHS/SHHS/.HH." },
    Layout { id: "cengceng-shefang-2", position: "SCCS/VCCV/VHHV/SHHS/.HH." },
    Layout { id: "bingdang-jiangzu", position: "SCCV/SCCV/VHHS/VHHS/.HH." },
    Layout { id: "duse-yaodao", position: "SCCS/SCCS/VVHH/VVHH/.HH." },
    Layout { id: "wengzhong-zhibie", position: "VCCV/VCCV/HHHH/SHHS/S..S" },
    Layout { id: "cengluan-diezhang", position: "VCCV/VCCV/SHHS/HHHH/S..S" },
    Layout { id: "shuixie-butong", position: "VCCS/VCCS/HHHH/HHHH/S..S" },
    Layout { id: "silu-jinbing", position: "SCCS/SCCS/V.HH/V.HH/HHHH" },
    Layout { id: "rudi-wumen", position: "VCCS/VCCS/SHHS/HHHH/.HH." },
    Layout { id: "yongchuang-wuguan", position: "SCCS/SCCS/HHHH/HHHH/.HH." },
    Layout { id: "simian-chuge", position: "VSSV/VCCV/SCCV/VHHV/V..S" },
    Layout { id: "qianhu-houyong", position: "SSCC/HHCC/HHHH/HHHH/..SS" },
    Layout { id: "binglin-caoying", position: "SCCS/SCCS/VHHV/VVVV/.VV." },
    Layout { id: "wujiang-bigong", position: "HHHH/VCCV/VCCV/SHHS/S..S" },
    Layout { id: "qiandang-houzu", position: "CCHH/CCVS/VVVS/VVSS/.HH." },
    Layout { id: "jinzai-zhichi", position: "SVVV/SVVV/HHSS/HHCC/..CC" },
    Layout { id: "zoutou-wulu", position: "VCCV/VCCV/VVSV/VVSV/S..S" },
    Layout { id: "biyi-hengkong", position: "HHCC/HHCC/HHHH/S.SV/S.SV" },
    Layout { id: "jiadao-cangbing", position: "CCSV/CCSV/HHHH/HHHH/S..S" },
    Layout { id: "tunbing-donglu", position: "CCVV/CCVV/HHSS/VVSS/VV.." },
    Layout { id: "sijiang-lianguan", position: "CCHH/CCHH/VVHH/VVSS/S..S" },
    Layout { id: "fenghui-luzhuan", position: "SSSV/CCVV/CCVV/.HHV/.SHH" },
    Layout { id: "xiaobing-tanlu", position: "CCSV/CC.V/.VHH/SVHH/SSHH" },
];

const LAYOUT_IDS: [&str; LAYOUTS.len()] = {
    let (mut ids, mut index) = ([""; LAYOUTS.len()], 0);
    while index < ids.len() {
        ids[index] = LAYOUTS[index].id;
        index += 1;
    }
    ids
};

fn cells(set: u64) -> impl Iterator<Item = Cell> {
    points(set).map(Point::cell)
}

impl Klotski {
    fn piece(&self, (shape, corner): (Shape, Point)) -> Piece {
        // Blocks of one shape are alike, so a general has a name only if no other has his shape.
        let name = match shape {
            Shape::CaoCao => WORDS.say("cao-cao"),
            Shape::Lying if self.tray.corners(shape) == corner.bit() => WORDS.say("guan-yu"),
            Shape::Lying | Shape::Upright => WORDS.say("general"),
            Shape::Soldier => WORDS.say("soldier"),
        };
        let (cell, size, letter) = (corner.cell(), shape.size(), shape.letter());
        Piece { cell, size, owner: None, letter, name: Some(name) }
    }
}

impl Presented for Klotski {
    fn scene(&self, last: Option<Step>) -> Scene {
        let mut scene = Scene::rectangle(Surface::Tray, "abcd", ROWS);
        let cells = cells(Shape::Lying.cover(EXIT.bit())).collect();
        scene.regions.push(Region { terrain: Terrain::Exit, owner: None, cells, letter: '.' });
        scene.pieces.extend(self.tray.blocks().map(|block| self.piece(block)));
        if let Some(Step { from, to }) = last {
            scene.marks.extend([(from.cell(), Mark::Left), (to.cell(), Mark::Last)]);
        }
        if self.tray.is_solved() {
            scene.marks.push((EXIT.cell(), Mark::Winning));
        } else if self.move_count() == 0 {
            scene.captions.push(WORDS.say("jammed"));
        }
        scene
    }

    /// The second click is on an empty cell, and the block goes only as far as it must to cover it.
    /// Its new bottom left cell would not do, since the block may be standing there.
    fn gestures(&self) -> Vec<Gesture> {
        let moves = self.moves();
        let nearest = |start: usize, length: usize, target: usize| {
            start.clamp((target + 1).saturating_sub(length), target)
        };
        let mut gestures = Vec::new();
        for (shape, from) in self.tray.blocks() {
            let ((x, y), (width, height)) = (from.cell(), shape.size());
            for target in cells(self.tray.empty()) {
                let to = Point::new(nearest(x, width, target.0), nearest(y, height, target.1));
                if moves.contains(&Step { from, to }) {
                    gestures.push(Gesture::new(Step { from, to }, [from.cell(), target]));
                }
            }
        }
        gestures
    }

    fn ending(&self) -> Vec<Message> {
        vec![WORDS.say("escaped")]
    }
}
