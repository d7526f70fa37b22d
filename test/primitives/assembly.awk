# Checks surge's kernels in the demangled assembly of primitives.cpp for one AMD target: awk -v target=gfx942 -f this.

BEGIN {
  # What each of these kinds of kernel must have. Each kind must be there, so that a new name cannot hide one.
  needs["^map_blocks<[a-z ]+ const\\*, [a-z ]+\\*>"] = "wide-load wide-store"
  needs["^map_blocks<mapped<void, twice"] = "wide-load wide-store"
  needs["^map_blocks<constant_iterator"] = "wide-store"
  needs["^exchange_blocks<"] = "wide-load wide-store"
  needs["^random_blocks<"] = "wide-store"
  needs["^reduce_blocks<"] = "wide-load last-arrival"
  needs["^reduce_blocks<.*host_result"] = "host-store"
  needs["^reduce_long_blocks<"] = "wide-load last-arrival"
  needs["^find_blocks<"] = "wide-load last-arrival"
  needs["^scan_blocks<"] = "wide-load wide-store board"
  needs["^run_blocks_by_key<"] = "wide-load wide-store board"
  needs["^whole_segment_blocks<"] = "wide-load"
  needs["^flagged_blocks<"] = "wide-load board"
  needs["^select_blocks<"] = "wide-load wide-store board"
  needs["^scan_lines_blocks<"] = "board"
  needs["^combine_blocks<"] = "wide-load"
  needs["^combine_blocks<.*set_rule"] = "board"

  # At wave 64, these may still park so many scalar registers in the lanes of a vector one, which touches no memory.
  parks["finish_blocks<.*(strided_lines|lone_line)"] = 10

  # Only these have several second-level caches, and this spelling of the accesses that get past them.
  has_scopes = target ~ /^gfx9(4|5)/
  wave = target ~ /^gfx9/ ? 64 : 32
}

function fault(message) {
  printf "%s: %s: %s\n", target, message, substr(kernel, 1, 200)
  ++faults
}

function require(features, list, i) {
  for (i = split(features, list); i > 0; --i) {
    if (!(list[i] in has) && (has_scopes || list[i] ~ /^wide/)) fault("no " list[i])
  }
}

function short_name(text) {
  gsub(/(surge::v[0-9_]+amd|kernel|backend|detail|primitives::\(anonymous namespace\))::/, "", text)
  sub(/^.*void run_blocks<(chained<)?/, "", text)
  return text
}

/^void surge::.*run_blocks</ { kernel = short_name($0); split("", has) }

/(global|flat)_load_(dwordx4|b128)/ { has["wide-load"] }
/(global|flat)_store_(dwordx4|b128)/ { has["wide-store"] }

# A board's words are stored and polled past the caches of one die.
/(global|flat)_store_dwordx2 .* sc1/ && !/ sc0/ { has["posts"] }
/(global|flat)_load_dwordx2 .* sc1/ { has["polls"] }
/(global|flat)_store_dwordx2 .* sc0 sc1/ { has["host-store"] }
/s_sleep/ { has["spins"] }

# The last block to arrive: write back, take a ticket, invalidate.
/buffer_wbl2 sc1/ { has["releases"] }
/(global|flat)_atomic_(inc|add) / && "releases" in has { has["arrives"] }
/buffer_inv sc1/ && "arrives" in has { has["last-arrival"] }
/(global|flat)_atomic_inc / { has["ticket"] }

/^; ScratchSize:/ && kernel != "" {
  if ($3 != 0) fault($3 " bytes of scratch memory")
  if ("posts" in has && "polls" in has) has["board"]
  if ("spins" in has) require("board")
  if ("ticket" in has && !("spins" in has)) require("last-arrival")
  for (kind in needs) {
    if (kernel ~ kind) { require(needs[kind]); seen[kind] }
  }
  ++kernels
  kernel = ""
}

# The metadata lists each kernel's fields in alphabetical order.
/^ +\.name: +void surge::/ { kernel = short_name($0) }
/^ +\.sgpr_spill_count:/ && kernel != "" && $2 != 0 {
  allowed = 0
  for (kind in parks) {
    if (kernel ~ kind && wave == 64) allowed = parks[kind]
  }
  if ($2 > allowed) fault($2 " spilled scalar registers")
}
/^ +\.uses_dynamic_stack: +true/ && kernel != "" { fault("a dynamic stack") }
/^ +\.vgpr_spill_count:/ && kernel != "" && $2 != 0 { fault($2 " spilled registers") }
/^ +\.wavefront_size:/ && kernel != "" {
  if ($2 != wave) fault("a wave of " $2)
  ++described
  kernel = ""
}

END {
  for (kernel in needs) {
    if (!(kernel in seen)) fault("no such kernel")
  }
  kernel = ""
  if (described != kernels) fault("metadata for " described " of " kernels " kernels")
  printf "%s: %d kernels, %d faults\n", target, kernels, faults
  exit faults != 0
}
