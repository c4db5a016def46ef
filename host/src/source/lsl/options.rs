//! The options in an LSL source's name.

use crate::source::Problem;
use crate::source::name::split_options;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub name: String,
    /// The source id or the host, which tell streams of one name apart.
    pub id: Option<String>,
    pub host: Option<String>,
    /// Channels, each by its label or its number from 1.
    pub axes: Option<[String; 2]>,
    pub valid: Option<String>,
    /// The values at the far edges of the screen.
    pub size: Option<[f64; 2]>,
    pub is_y_up: Option<bool>,
}

impl Options {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let (name, options) = split_options(text);
        let mut it = Self { name: name.trim().into(), ..Self::default() };
        let value =
            |key: &str| options.iter().rfind(|it| it.key == key).map(|it| it.value.to_owned());
        (it.id, it.host, it.valid) = (value("id"), value("host"), value("valid"));
        it.axes = value("x").zip(value("y")).map(Into::into);
        for option in &options {
            match (option.key.as_str(), option.value) {
                ("x" | "y", _) if it.axes.is_none() => {
                    return Err(option.refuse("Give both x and y."));
                }
                ("id" | "host" | "valid" | "x" | "y", _) => {}
                ("size", _) => it.size = Some(option.size()?),
                ("origin", "top" | "bottom") => it.is_y_up = Some(option.value == "bottom"),
                ("origin", _) => return Err(option.refuse("Use top or bottom.")),
                _ => {
                    let remedy = "Write options as in lsl:NAME,size=1920x1080. They are x, y, \
                                  valid, size, origin, id and host.";
                    return Err(option.refuse(remedy));
                }
            }
        }
        Ok(it)
    }
}
