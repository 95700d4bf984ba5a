# Seeded values for the variables of a ClusterClass.

# A number below $n, which follows from the seed and a name.
def roll($seed; $name; $n): reduce ($name | explode[]) as $code ($seed + 7; (. * 75 + $code) % 65537) % $n;

# From a schema, a value that it allows. Null where it has a pattern or the like.
def value($seed; $name):
  if .enum then .enum[roll($seed; $name; .enum | length)]
  elif .pattern or .format or .["x-kubernetes-validations"] or .minimum or .maximum then .default // .example
  elif .type == "boolean" then roll($seed; $name; 2) == 0
  elif .type == "integer" then 1 + roll($seed; $name; 9)
  elif .type == "string" then "word\(roll($seed; $name; 99))"
  elif .type == "array" then [.items | value($seed; $name) | values]
  elif .properties then (.required // []) as $required | .properties
    | with_entries(.key as $key | select(IN($key; $required[]) or roll($seed; $name + $key; 3) > 0) | .value |= value($seed; $key) | select(.value != null))
  elif .additionalProperties | type == "object" then {"key-\(roll($seed; $name; 9))": (.additionalProperties | value($seed; $name))}
  else .default
  end;

# From a Cluster, one in which about half of the variables have a seeded value. Those in $fixed keep theirs.
def seeded($class; $seed; $fixed):
  .metadata.name = "seed-\($seed)" | del(.metadata.labels)
  | .spec.topology.variables |= (INDEX(.[]?; .name) + INDEX($class.spec.variables[]
      | .name as $name | select((IN($name; $fixed[]) | not) and roll($seed; "set" + $name; 2) == 0)
      | {name, value: (.schema.openAPIV3Schema | value($seed; $name))} | select(.value != null); .name) | [.[]])
  | if .spec.topology.variables == [] then del(.spec.topology.variables) else . end;
