//! The relations that are areas: multipolygons, and buildings tagged nowhere else.

use anyhow::Result;
use geo::{BooleanOps, unary_union};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::{
    ElementHeader, Member, Role, Vertex,
    features::{FeatureResult, NodePositions, describes_area, is_of_use, outcome},
};
use crate::formats::{
    limits,
    map::{
        Shape, Tags,
        rings::{Polyline, area, cut, fill, is_closed, join, on_grid},
    },
};

type Relation = (ElementHeader, Vec<Member>);
type Way = (ElementHeader, Vec<Vertex>);

/// The features that relations make, and the ways that those replace.
pub(crate) struct AreaRelations {
    pub(crate) outcomes: Vec<FeatureResult>,
    /// Ways whose tags describe one of the areas, and so are no feature themselves.
    pub(crate) absorbed_ways: FxHashSet<i64>,
}

/// Both lists are sorted by id.
struct MemberLookup<'a> {
    relations: &'a [Relation],
    ways: &'a [Way],
    nodes: &'a NodePositions,
}

pub(crate) fn assemble(relations: &[Relation], ways: &[Way], nodes: &NodePositions) -> Result<AreaRelations> {
    let source = MemberLookup { relations, ways, nodes };
    let is_area = |(header, _): &&Relation| {
        matches!(header.tags.get("type"), Some("multipolygon" | "boundary" | "building"))
            || header.tags.get("type").is_none() && header.tags.has("building")
    };
    let wanted: Vec<&Relation> = relations.iter().filter(is_area).collect();
    // Each use of a way copies it.
    let uses = wanted.iter().flat_map(|(_, members)| members).flat_map(|member| source.ways_of(member));
    let mut points = 0;
    for member in uses {
        points += 1 + source.vertices(member).len();
        limits::check_points(points)?;
    }
    let (mut outcomes, absorbed): (Vec<_>, Vec<_>) =
        wanted.into_par_iter().filter_map(|area| source.feature(area)).unzip();
    // Two old-style relations may claim the same way.
    let mut ids = FxHashSet::default();
    outcomes.retain(|outcome| outcome.as_ref().map_or(true, |feature| ids.insert(feature.id.clone())));
    Ok(AreaRelations { outcomes, absorbed_ways: absorbed.into_iter().flatten().collect() })
}

impl<'a> MemberLookup<'a> {
    fn feature(&self, (header, members): &'a Relation) -> Option<(FeatureResult, Vec<i64>)> {
        let (mut tags, mut absorbed) = (header.tags.clone(), Vec::new());
        tags.0.retain(|(key, _)| &**key != "type");
        let shape = if header.tags.is("type", "building") {
            let tagged_elsewhere = members.iter().any(|member| self.tags(member).is_some_and(|t| t.has("building")));
            if !tags.has("building") || tagged_elsewhere {
                return None;
            }
            self.building(members)
        } else if tags.0.is_empty() {
            // Before 2017 the tags went on the outer ways, and often on the inner ones too.
            let mut outers = members.iter().filter(|member| member.role == Role::Outer);
            tags = outers.find_map(|member| self.tags(member).filter(|tags| describes_area(tags)))?.clone();
            let same = |other: &Tags| other.0.len() == tags.0.len() && other.iter().all(|(k, v)| tags.is(k, v));
            let repeating = members.iter().filter(|member| member.is_way && self.tags(member).is_some_and(same));
            absorbed = repeating.map(|member| member.id).collect();
            // Where the relation is broken, its ways are still good on their own.
            Ok(self.multipolygon(members.iter()).ok().filter(|shape| matches!(shape, Shape::Area(_)))?)
        } else if is_of_use(&tags) {
            self.multipolygon(members.iter())
        } else {
            return None;
        };
        let all_here = || members.iter().all(|member| self.is_whole(member));
        let shape = match shape {
            Ok(Shape::Cut(_)) if tags.has("building") && all_here() => Err("its ways do not join into closed rings"),
            other => other,
        };
        // An old-style area with one outer way is that way to every other tool, and keeps its id.
        let mut outers = members.iter().filter(|member| member.role == Role::Outer);
        let id = match (outers.next(), outers.next()) {
            (Some(way), None) if absorbed.contains(&way.id) => format!("way/{}", way.id),
            _ => format!("relation/{}", header.id),
        };
        Some((outcome(id, tags, shape), absorbed))
    }

    /// Its outline, or failing that all that its parts cover.
    fn building(&self, members: &'a [Member]) -> Result<Shape, &'static str> {
        let with_role = |roles: &'static [Role]| members.iter().filter(move |member| roles.contains(&member.role));
        let is_part = |member: &&Member| member.role == Role::Part || self.is_tagged_part(member);
        if with_role(&[Role::Outer]).any(|member| !is_part(&member)) {
            let outline = with_role(&[Role::Outer, Role::Inner]).filter(|member| !is_part(member));
            return self.multipolygon(outline.flat_map(|member| self.ways_of(member)));
        }
        let parts = members.iter().filter(is_part).map(|part| match self.multipolygon(self.ways_of(part).iter())? {
            Shape::Area(area) => Ok(area),
            _ => Err("some of its parts are not in the file"),
        });
        area(on_grid(unary_union(&parts.collect::<Result<Vec<_>, _>>()?)))
    }

    fn multipolygon(&self, members: impl Iterator<Item = &'a Member>) -> Result<Shape, &'static str> {
        let mut seen = FxHashSet::default();
        let (mut outers, mut inners, mut whole) = (Vec::new(), Vec::new(), true);
        for member in members.filter(|member| member.is_way && seen.insert(member.id)) {
            let vertices = self.vertices(member);
            let trace = self.nodes.trace(vertices);
            whole &= trace.whole && !vertices.is_empty();
            if member.role == Role::Inner { &mut inners } else { &mut outers }.extend(trace.runs);
        }
        let all_closed = |runs: &[Polyline]| runs.iter().all(|run| is_closed(run));
        if whole {
            outers.append(&mut inners);
            let rings = join(outers);
            // Some tools cut an extract by deleting members and nodes, which leaves open rings and no other sign.
            return if all_closed(&rings) { area(fill(&rings)) } else { Ok(cut(&rings)) };
        }
        // With rings missing, only the roles tell a courtyard from a yard.
        let (outers, inners) = (join(outers), join(inners));
        if outers.is_empty() && inners.is_empty() {
            Err("its ways are not in the file")
        } else if !outers.is_empty() && all_closed(&outers) && all_closed(&inners) {
            let within: Vec<_> = outers.chunks(1).map(fill).collect();
            area(on_grid(fill(&[outers, inners].concat()).intersection(&unary_union(&within))))
        } else {
            Ok(cut(&[outers, inners].concat()))
        }
    }

    /// The way itself, or the members of a relation.
    fn ways_of(&self, member: &'a Member) -> &'a [Member] {
        if member.is_way {
            std::slice::from_ref(member)
        } else {
            find(self.relations, member.id).map_or(&[], |(_, members)| members)
        }
    }

    fn vertices(&self, member: &'a Member) -> &'a [Vertex] {
        match find(self.ways, member.id) {
            Some((_, vertices)) if member.is_way && member.vertices.is_empty() => vertices,
            _ => &member.vertices,
        }
    }

    fn tags(&self, member: &Member) -> Option<&'a Tags> {
        if member.is_way {
            find(self.ways, member.id).map(|(header, _)| &header.tags)
        } else {
            find(self.relations, member.id).map(|(header, _)| &header.tags)
        }
    }

    fn is_whole(&self, member: &'a Member) -> bool {
        let vertices = self.vertices(member);
        !vertices.is_empty() && self.nodes.trace(vertices).whole
    }

    fn is_tagged_part(&self, member: &Member) -> bool {
        self.tags(member).is_some_and(|tags| tags.has("building:part"))
    }
}

fn find<T>(elements: &[(ElementHeader, T)], id: i64) -> Option<&(ElementHeader, T)> {
    elements.binary_search_by_key(&id, |(header, _)| header.id).ok().map(|index| &elements[index])
}
