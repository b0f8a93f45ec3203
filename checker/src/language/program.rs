//! A source with its names resolved against a library.

use super::parser::{File, parse};
use super::syntax::{CallSite, Claim, Expr, Function, Global, GlobalKind, Place, Text, Uses};
use super::{Builtin, Library, MAX_DEPTH, too_deep};
use crate::{Checked, Meter, wrong};
use std::collections::HashMap;

/// A position in [`Program::globals`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct GlobalId(pub usize);

/// A position in [`Program::functions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FunctionId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    Builtin(Builtin),
    Function(FunctionId),
}

/// A function of the library that works entry by entry on matrices.
#[derive(Clone, Copy, Debug)]
pub struct Entrywise {
    /// It runs then. It takes the arguments, each scalar spread to the matrices' shape, and their height and
    /// width. The first release had none.
    function: Option<FunctionId>,
    /// Whether matrices of one entry count as scalars.
    pub needs_several_entries: bool,
}

impl Entrywise {
    pub fn function(self) -> Checked<FunctionId> {
        self.function.map_or_else(|| wrong("the library has nothing that works entry by entry"), Ok)
    }
}

/// In all that the source reaches, each name has a meaning, each call has the right number of arguments,
/// no function calls itself even through others, and the nesting is at most [`MAX_DEPTH`].
#[derive(Debug)]
pub struct Program {
    pub source: String,
    /// In the order of the source.
    pub globals: Vec<Global>,
    pub claims: Vec<Claim>,
    /// The source's, and then the library's.
    pub functions: Vec<Function>,
    pub main: Function,
    global_ids: HashMap<String, GlobalId>,
    own_functions: HashMap<String, FunctionId>,
    library_functions: HashMap<String, FunctionId>,
}

/// Which globals some text may read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sight {
    /// The statements at the top level.
    Everything,
    /// Declarations, and the source's functions.
    Constants,
    /// The library.
    Nothing,
}

#[derive(Clone, Copy)]
enum Visit {
    UnderWay,
    Done { depth: usize },
}

impl Program {
    pub fn read(source: &str, library: &Library, meter: &Meter) -> Checked<Self> {
        let File { globals, claims, declarations_use, mut functions, main } =
            parse(source, Text::Source, meter)?;
        let own = functions.len();
        for (position, (_, text)) in library.files().enumerate() {
            functions.extend(parse(text, Text::Library(position), meter)?.functions);
        }
        let named = || functions.iter().enumerate().map(|(id, function)| (&function.name, FunctionId(id)));
        let program = Self {
            global_ids: table(globals.iter().enumerate().map(|(id, global)| (&global.name, GlobalId(id))))?,
            own_functions: table(named().take(own))?,
            library_functions: table(named().skip(own))?,
            source: source.into(),
            globals,
            claims,
            functions,
            main,
        };
        let visits = &mut HashMap::new();
        for uses in &declarations_use {
            program.check_uses(uses, Sight::Constants, 0, visits)?;
        }
        for id in 0..own {
            program.check_function(FunctionId(id), 0, visits)?;
        }
        program.check_uses(&program.main.uses, Sight::Everything, 0, visits)?;
        Ok(program)
    }

    pub fn global(&self, name: &str) -> Checked<GlobalId> {
        self.global_ids.get(name).map_or_else(|| wrong(format!("`{name:.40}` is not declared")), |id| Ok(*id))
    }

    pub fn function(&self, id: FunctionId) -> &Function {
        &self.functions[id.0]
    }

    /// Rule: a name means the source's own function, but only to the source; or else a built-in; or else a
    /// function of the library. There `min` and `max` of two values are `smaller` and `larger`, and the
    /// operators with a dot are `multiplied`, `divided` and `raised`.
    pub fn callee(&self, call: &CallSite) -> Checked<Callee> {
        if let (Text::Source, Some(own)) = (call.place.text, self.own_functions.get(&call.name)) {
            return Ok(Callee::Function(*own));
        }
        if let Some(builtin) = Builtin::named(&call.name) {
            return Ok(Callee::Builtin(builtin));
        }
        let name = match (call.name.as_str(), call.arguments) {
            ("min", 2..) => "smaller",
            ("max", 2..) => "larger",
            (".*", _) => "multiplied",
            ("./", _) => "divided",
            (".^", _) => "raised",
            (name, _) => name,
        };
        match self.library_functions.get(name) {
            Some(id) => Ok(Callee::Function(*id)),
            None => wrong(format!("{}: neither it nor the library defines `{name:.40}`", call.place)),
        }
    }

    /// Rule: on matrices, each of these functions of the library is `NAME_entrywise`.
    pub fn entrywise(&self, id: FunctionId) -> Option<Entrywise> {
        let Function { name, place, .. } = self.function(id);
        let needs_several_entries = match name.as_str() {
            _ if place.text == Text::Source => return None,
            "abs" | "smaller" | "larger" => true,
            "relu" | "multiplied" | "divided" | "raised" => false,
            _ => return None,
        };
        let function = self.library_functions.get(&format!("{name}_entrywise")).copied();
        Some(Entrywise { function, needs_several_entries })
    }

    /// The sizes of a parameter or an input, if it is an array of matrices.
    pub fn array_sizes(&self, id: GlobalId) -> Option<&[Expr; 3]> {
        match &self.globals[id.0].kind {
            GlobalKind::Variable(variable) => variable.sizes.as_slice().try_into().ok(),
            GlobalKind::Constant(_) => None,
        }
    }

    /// The source's `assume` conditions as they are written, in order.
    pub fn assumptions(&self) -> Vec<&str> {
        let own = self.functions.iter().filter(|function| function.place.text == Text::Source);
        let mut places: Vec<Place> =
            own.chain([&self.main]).flat_map(|function| &function.uses.assumptions).copied().collect();
        places.sort_unstable();
        places.into_iter().map(|place| &self.source[place.start..place.end]).collect()
    }

    /// Checks some text that is reached at nesting `outside`, and returns the nesting that it adds.
    fn check_uses(
        &self,
        uses: &Uses,
        sight: Sight,
        outside: usize,
        visits: &mut HashMap<FunctionId, Visit>,
    ) -> Checked<usize> {
        for (name, place) in &uses.globals {
            let id = self.global(name).map_err(|failure| failure.within(place))?;
            let is_constant = matches!(self.globals[id.0].kind, GlobalKind::Constant(_));
            let is_seen = sight == Sight::Everything || (sight == Sight::Constants && is_constant);
            require!(is_seen, "{place}: `{name:.40}` is not known here");
            let is_read_rightly = self.array_sizes(id).is_none() || uses.picked_from.contains(place);
            require!(is_read_rightly, "{place}: an array is read one layer at a time");
        }
        let inside = outside + uses.depth;
        if inside > MAX_DEPTH {
            return too_deep();
        }
        let mut deepest_call = 0;
        for call in &uses.calls {
            let arity = match self.callee(call)? {
                Callee::Builtin(builtin) => builtin.arity(),
                Callee::Function(id) => {
                    for called in self.entrywise(id).and_then(|form| form.function).into_iter().chain([id]) {
                        deepest_call = deepest_call.max(self.check_function(called, inside, visits)?);
                    }
                    self.function(id).arguments..=self.function(id).arguments
                }
            };
            require!(arity.contains(&call.arguments), "{}: a wrong number of arguments", call.place);
        }
        if inside + deepest_call > MAX_DEPTH { too_deep() } else { Ok(uses.depth + deepest_call) }
    }

    fn check_function(
        &self,
        id: FunctionId,
        outside: usize,
        visits: &mut HashMap<FunctionId, Visit>,
    ) -> Checked<usize> {
        let function = self.function(id);
        match visits.get(&id) {
            Some(Visit::Done { depth }) => return Ok(*depth),
            Some(Visit::UnderWay) => return wrong(format!("{}: the function calls itself", function.place)),
            None => visits.insert(id, Visit::UnderWay),
        };
        let sight = if function.place.text == Text::Source { Sight::Constants } else { Sight::Nothing };
        let depth = self.check_uses(&function.uses, sight, outside, visits)?;
        visits.insert(id, Visit::Done { depth });
        Ok(depth)
    }
}

fn table<'n, Id>(named: impl Iterator<Item = (&'n String, Id)>) -> Checked<HashMap<String, Id>> {
    let mut table = HashMap::new();
    for (name, id) in named {
        require!(table.insert(name.clone(), id).is_none(), "`{name:.40}` is declared twice");
    }
    Ok(table)
}
