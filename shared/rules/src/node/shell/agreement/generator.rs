//! Seeded bootstrap scripts. In a pattern, `<name>` stands for one of the choices of that name.

use fastrand::Rng;

const START: &str = r#"#!/bin/bash
A=alpha; B="two words"; V=v1.36.2; E=; M=/etc/kubernetes/manifests; L=(one "two three")
export X=shown
mkdir -p /opt/in /opt/out
printf 'kind: Pod\nname: a\nmode: old\n' > /opt/in/a.yaml
printf 'kind: Pod\nname: b\n' > /opt/in/b.yaml
echo t > /tmp/t.yaml
put() { cp "$1" "$2"; }
save() { local A=inner; cat > "$1"; }
function each { for word in "$@"; do echo "item: $word"; done; }
cat > /opt/child.sh <<'END'
#!/bin/bash
target=$1; shift
echo "child: $X $# $*" > "$target"
END
chmod +x /opt/child.sh
"#;

#[rustfmt::skip]
const CHOICES: &[(&str, &[&str])] = &[
    ("path", &["$M/a.yaml", "\"${M}/b.yaml\"", "/etc/kubernetes/manifests/c.yaml", "/etc/default/kubelet", "/tmp/t.yaml", "${M%/*}/manifests/a.yaml", "\"$(dirname $M/x)/b.yaml\"", "${NOTHING:-$M}/c.yaml"]),
    ("source", &["/opt/in/a.yaml", "/opt/in/b.yaml", "/tmp/t.yaml"]),
    ("word", &["plain", "$A", "\"$B\"", "$B", "'a  b'", "\"${A}x\"", "\"$E\"", "${E:-default}", "${A:+set}", "${V#v}", "${V%.*}", "${V%%.*}", "${V##*.}", "${V/./-}", "${V//./_}", "${V:1:4}", "${A^^}", "${#A}", "\"${L[@]}\"", "${L[1]}", "${#L[@]}", "x{1,2}", "\"a\\\"b\"", "a\\ b", "$'t\\tb'", "\"$(<print>)\"", "`echo $A`", "$(echo $V | <filter>)", "$(basename $M)", "$(serial)"]),
    ("filter", &["sed 's/^v//'", "cut -d. -f1,2", "cut -d . -f 2", "cut -c2-", "awk -F . '{print $1 \".\" $2}'", "awk '{print $NF}'", "tr -d v", "tr . _", "head -n 1", "tail -1", "grep -v name", "sort", "cat", "sed <edit>"]),
    ("edit", &["'s/old/new/'", "\"s|name: .*|name: $A|\"", "-e '1d' -e '2d'", "'/mode/d'", "'/^kind/a\\  added: 1'", "'2i first'", "'1,2c changed'", "-E 's/(name): (.)/\\2: \\1/'", "'$a last'", "'s/a/b/g;s/b/c/'", "-n '1p'"]),
    ("print", &["echo <word> <word>", "echo \"key: $A\"", "printf '%s\\n' <word> <word>", "printf 'a: %s\\n' <word>", "echo -e 'a\\nb'", "echo 'a\\nb'", "cat <source>", "each <word> <word>", "sed <edit> <source>", "cat <source> | <filter>", "cat /opt/in/*.yaml", "{ echo one; echo <word>; }", "(A=sub; echo $A)", "echo YTogMQo= | base64 -d"]),
    ("wrap", &["", "", "timeout 30 ", "env K=v ", "/usr/bin/env ", "nice -n 5 ", "command ", "flock /tmp/lock "]),
    ("test", &["[ \"$A\" = alpha ]", "[ -z \"$E\" ]", "[[ $V == v1.36* ]]", "[ ${#A} -gt 4 ]", "test -n \"$B\"", "! true", "echo $A | grep alpha >/dev/null", "[ -f /opt/in/a.yaml ]", "[ -f /probe ]"]),
    ("step", &[
        "<print> > <path>", "<print> > <path>", "<print> >> <path>", "<print> | <wrap>tee <path> >/dev/null", "<print> | tee -a <path>",
        "<print> | save <path>", "<print> | dd of=<path> 2>/dev/null", "<print> >&2",
        "cat > <path> <<EOF\nkind: Pod\nname: $A ${V%.*} \"q\" \\\\ $(echo sub)\nEOF\n:", "save <path> <<-'EOF'\n\tname: `quoted`\n\tEOF\n:", "cat <<< \"$B\" > <path>",
        "<wrap>cp <source> <path>", "cp /opt/in/*.yaml $M/", "cp -r /opt/in/. $M", "install -m 0600 <source> $M", "put <source> <path>",
        "cp <source> /opt/out && cp /opt/out/* $M", "cp <source> /opt/m && mv /opt/m <path>", "rm -f $M/<name>.yaml", "rm -f $M/*",
        "cp <source> $M/a.yaml; sed -i <edit> $M/a.yaml", "sed -i <edit> /opt/in/a.yaml",
        "A=<name>", "A+=x", "B=\"$B more\"", "E=$A", "V=v1.37.0", "L+=(four)", "X=$A", "unset E", "IFS=. read -r A B E <<< \"$V\"",
        "eval \"cp <source> $M/<name>.yaml\"", "bash -c 'echo \"$X $1\" > $0' <path> <word>", "/opt/child.sh <path> <word> <word>", "X=temp bash /opt/child.sh <path>",
        "(cd $M && <print> > <name>.yaml)", "pushd $M >/dev/null; <print> > ./<name>.yaml; popd >/dev/null",
        "if <test>; then <step>; fi", "if <test>; then <step>; elif <test>; then <step>; else <step>; fi", "<test> && { <step>; }", "<test> || { <step>; }",
        "for n in a b; do <print> > $M/$n.yaml; <step>; done", "for f in /opt/in/*.yaml; do <test> || continue; cp $f $M/$(basename $f); done",
        "case $A in a*|b) <step>;; *) <step>;; esac", "f() { <step>; <test> && return; <step>; }; f", "g() { <step>; }",
        "frob --in <path>", "ls /opt/in | xargs -I{} cp /opt/in/{} $M",
    ]),
    ("name", &["a", "b", "c"]),
];

/// Deeper than this, only the first choices are made, which hold no further step.
const DEPTH: usize = 3;

pub fn script(seed: u64) -> String {
    let random = &mut Rng::with_seed(seed);
    let steps: Vec<String> = (0..random.usize(3..8)).map(|_| fill("<step>", 0, random)).collect();
    format!("{START}{}\n", steps.join("\n"))
}

fn fill(pattern: &str, depth: usize, random: &mut Rng) -> String {
    let holes = CHOICES
        .iter()
        .filter_map(|(name, choices)| Some((pattern.find(&format!("<{name}>"))?, name, choices)));
    let Some((at, name, choices)) = holes.min_by_key(|(at, ..)| *at) else {
        return pattern.to_owned();
    };
    let choice = choices[random.usize(..if depth > DEPTH { 2 } else { choices.len() })];
    let (before, after) = pattern.split_at(at);
    // A function that is defined within itself would call itself.
    let choice = if depth > 0 && choice.starts_with("f()") { ":" } else { choice };
    [
        before,
        &fill(choice, depth + 1, random),
        &fill(after.split_at(name.len() + 2).1, depth, random),
    ]
    .concat()
}
