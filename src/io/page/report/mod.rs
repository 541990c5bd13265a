//! The consequences of one plan, or of several, as a page that also prints.

mod plan;

use std::cell::OnceCell;

use anyhow::{Result, ensure};
use image::RgbaImage;
use jiff::civil::Date;

use super::{
    frame::Page,
    html::{Escaped, jpeg},
};
use crate::{
    campus::{
        Campus, Pose,
        impact::{self, Impact, SunStudy, Table},
        routes::RouteNetwork,
    },
    formats::{language::Language, scene::View},
    io::scene::Scene,
};

const STYLE: &str = include_str!("../../../../assets/page/report.css");
/// Pixels, which are 300 to the inch where two pictures share the width of a page.
const PICTURE: [u32; 2] = [1050, 700];

/// Takes, of each scene, a picture of that size from each pose.
pub(crate) type Camera = fn(Vec<Scene>, &[Pose], [u32; 2]) -> Result<Vec<Vec<RgbaImage>>>;

/// What each of some plans for one scene does.
pub(crate) struct Report {
    pub(crate) plans: Vec<AssessedPlan>,
}

/// One plan of a [`Report`].
pub(crate) struct AssessedPlan {
    pub(crate) scene: Scene,
    pub(crate) impact: Impact,
    /// The day for the sun.
    pub(crate) date: Date,
    studies: OnceCell<Vec<SunStudy>>,
}

impl AssessedPlan {
    /// They are slow, and are made when first asked for.
    pub(crate) fn studies(&self) -> &[SunStudy] {
        self.studies.get_or_init(|| SunStudy::of_plan(&self.scene.campus, self.date))
    }

    pub(crate) fn sun_table(&self) -> Table {
        SunStudy::table(self.studies(), &self.scene.campus, self.date)
    }
}

impl Report {
    /// As many as fit across a page.
    pub(crate) const MOST_PLANS: usize = 4;

    /// Of the scene's open plan, and then of the `others`, as their files have them.
    pub(crate) fn new(scene: Scene, others: &[String], date: Date) -> Result<Self> {
        let mut scenes = vec![scene];
        for name in others {
            if scenes.iter().all(|own| own.plan_name != *name) {
                ensure!(
                    scenes.len() < Self::MOST_PLANS,
                    "a report sets at most {} plans side by side",
                    Self::MOST_PLANS
                );
                let mut other = scenes[0].clone();
                other.open_plan(name)?;
                scenes.push(other);
            }
        }
        let before = RouteNetwork::new(scenes[0].campus.as_mapped());
        let assess = |scene: Scene| {
            let impact = Impact::new(&before, &RouteNetwork::new(&scene.campus));
            AssessedPlan { scene, impact, date, studies: OnceCell::new() }
        };
        Ok(Self { plans: scenes.into_iter().map(assess).collect() })
    }

    /// None for one plan.
    pub(crate) fn side_by_side(&self) -> Option<Table> {
        let plans = self.plans.iter().map(|own| (&*own.scene.plan_name, &own.impact, own.studies()));
        (self.plans.len() > 1).then(|| impact::side_by_side(&Vec::from_iter(plans)))
    }

    /// It shows the `views` besides those that the plans choose.
    pub(crate) fn page(&self, views: &[(String, View)], camera: Camera) -> Result<String> {
        self.plans.iter().try_for_each(|own| own.scene.ensure_confined())?;
        let (first, pictures) = (&self.plans[0], self.pictures(views, camera)?);
        let details = |i: usize| {
            let own = &self.plans[i];
            plan::details(i + 1, &own.impact, own.studies(), &own.sun_table())
        };
        let names = Vec::from_iter(self.plans.iter().map(|own| &*own.scene.plan_name)).join(", ");
        let (title, lead, main) = match self.side_by_side() {
            None => (
                format!("Plan: {names}"),
                "What this plan does, compared with the campus as mapped.",
                format!("{}\n{pictures}\n{}", plan::opening(&first.impact), details(0)?),
            ),
            Some(table) => {
                let table = plan::table(&table, &mut Default::default(), |_| false);
                let mut main = format!("<section class=\"compared\">{table}</section>\n{pictures}");
                for (i, own) in self.plans.iter().enumerate() {
                    let (name, opening) = (Escaped(&own.scene.plan_name), plan::opening(&own.impact));
                    main +=
                        &format!("\n<article><h2 class=\"plan\">Plan: {name}</h2>{opening}\n{}</article>", details(i)?);
                }
                (format!("Plans: {names}"), "What each plan does, compared with the campus as mapped.", main)
            }
        };
        let (scene, language) = (&first.scene, &Language::default());
        let page = Page { scene, language, title: &title, lead, style: STYLE, script: "", main: &main };
        Ok(super::brand::with_font_inside(&page.to_string(), scene))
    }

    /// The figures matter more than the pictures, so a machine that cannot draw still gets its report.
    fn pictures(&self, views: &[(String, View)], camera: Camera) -> Result<String> {
        let campuses: Vec<&Campus> = self.plans.iter().map(|own| &own.scene.campus).collect();
        let (titles, poses): (Vec<String>, Vec<Pose>) = impact::views(&campuses, views).into_iter().unzip();
        if poses.is_empty() {
            return Ok(String::new());
        }
        let mut before = self.plans[0].scene.clone();
        before.campus = campuses[0].as_mapped().clone();
        let scenes = [before].into_iter().chain(self.plans.iter().map(|own| own.scene.clone()));
        let mut html = "<section><h2>Before and after</h2>".to_owned();
        let taken = match camera(scenes.collect(), &poses, PICTURE) {
            Ok(taken) => taken,
            Err(error) => {
                eprintln!("warning: the report has no pictures in 3D: {error:#}");
                return Ok(html + r#"<p class="note">The pictures could not be drawn on this computer.</p></section>"#);
            }
        };
        let after = self.plans.iter().map(|own| if self.plans.len() > 1 { &own.scene.plan_name } else { "After" });
        let captions: Vec<&str> = ["Before"].into_iter().chain(after).collect();
        let ([width, height], class) = (PICTURE, if captions.len() == 3 { "figures three" } else { "figures" });
        for (i, title) in titles.iter().map(|title| Escaped(title)).enumerate() {
            html += &format!(r#"<div class="view"><h3>{title}</h3><div class="{class}">"#);
            for (caption, pictures) in captions.iter().map(|caption| Escaped(caption)).zip(&taken) {
                let source = jpeg(&pictures[i], 85)?;
                html += &format!(
                    r#"<figure><img src="{source}" width="{width}" height="{height}" alt="{title}: {caption}"><figcaption>{caption}</figcaption></figure>"#
                );
            }
            html += "</div></div>";
        }
        Ok(html + r#"<p class="note">Facades, and much of the planting, are illustrations.</p></section>"#)
    }
}
