#include "experiments/cli/options.hpp"

namespace lightsout::cli {

std::string choices(const std::vector<std::string_view>& names) {
  std::string text = std::string(names[0]) + " (default)";
  for (std::size_t i = 1; i < names.size(); ++i)
    text.append(i + 1 < names.size() ? ", " : " or ") += names[i];
  return text;
}

OptionGroup puzzle_options() {
  return {
      "Which puzzle",
      {{"modulus", "K",
        "the states of a light, to which a press adds 1; default: 2. Also --colours or --colors"},
       {"rule", "NAME", choices(rule_names())},
       {"stencil", "FILE",
        "a 0/1 picture with odd sides, centred on the pressed cell; a file, or as in 010/111/010. "
        "With --modulus, any integers"},
       {"topology", "NAME",
        choices(topology_names()) +
            "; a cylinder's left edge joins its right, and moebius and klein join them upside "
            "down"},
       {"shape", "NAME",
        "triangle or hexagon; cells have six neighbours, and the size is the side"},
       {"mask", "FILE",
        "a 0/1 picture in which 0 is a hole; a file, or inline. It implies the size"},
       {"preset", "NAME",
        "a toy, in place of a size: classic, mini, cube, orbix, merlin, brain-teaser, "
        "lights-out-2000 or alien-tiles"},
       {"graph", "FILE", "graphs, in place of a size; - is standard input"},
       {"matrix", "FILE",
        "lights by buttons, in place of a size: rows of 0 and 1, Matrix Market or alist. With "
        "--modulus, any integers"},
       {"input-format", "NAME",
        "default: by the content. Graphs: graph6, edges, counted, lists, adjacency, showg, dimacs "
        "or mtx. Boards: text, csv, "
        "json, pbm, png, flip or buttons"},
       {"on", "SYMBOLS", "in pictures, take these symbols as lit and all others as off"}}};
}

OptionGroup play_options(const std::vector<Option>& more) {
  OptionGroup group{
      "Play",
      {{"only", "WHICH",
        "buttons that may be pressed: any (default), lit, unlit or alternate (lit first)"},
       {"target", "BOARD",
        "on, off (default), a file, rows as in 010/111/010, or cells as in lit:r1c1,r2c3"}}};
  group.options.insert(group.options.end(), more.begin(), more.end());
  return group;
}

OptionGroup level_options() {
  return play_options(
      {{"start", "BOARD", "in place of FILE, in the same forms; default: the target's opposite"},
       {"size", "SIZE", "as in 5, 5x7 or 4x4x4; default: each board's own"},
       {"key", "KEY", "the JSON key or CSV column that holds the boards"}});
}

Option method_option(bool for_solving) {
  std::vector<std::string_view> names = method_names();
  std::erase_if(names, [&](std::string_view name) {
    const Method method = method_named(name);
    return for_solving && method != Method::automatic && !can_solve(method);
  });
  return {"method", "NAME", choices(names)};
}

std::vector<Option> search_options() {
  return {
      {"search", "NAME",
       "for the fewest presses: auto (default), gray, walsh, split, sets, states or narrow"},
      {"no-symmetry", "", "search without using the board's symmetry; the result is the same"},
      method_option(true),
      {"check", "", "replay each answer, compute by a second method too, and fail if they differ"}};
}

OptionGroup output_options(std::string formats, const std::vector<Option>& more) {
  OptionGroup group{"Output", {{"output,o", "FILE", "default: standard output"}}};
  if (!formats.empty()) group.options.push_back({"format", "NAME", std::move(formats)});
  group.options.insert(group.options.end(), more.begin(), more.end());
  return group;
}

OptionGroup board_output_options(std::string_view more_formats, std::vector<Option> more) {
  more.push_back(net_option());
  return output_options("text, csv, json, " + std::string(more_formats) +
                            "png or pbm; default: by the extension, else text",
                        more);
}

OptionGroup table_output_options(std::vector<Option> more) {
  more.push_back(echo_option());
  return output_options("csv, json, bfile, graph6 or text; default: by the extension, else csv",
                        more);
}

Option echo_option() {
  return {"echo", "", "with --graph, add each graph's text as the column graph6"};
}

Option net_option() {
  return {"net", "", "show a cube or an Orbix unfolded, with its faces named; in text or png"};
}

OptionGroup row_options() {
  return {"Rows of a table",
          {{"where", "TEST",
            "keep only the rows that pass, as in 'nullity>0' or 'rows=cols,nullity<=4'"},
           {"tally", "COLUMNS", "write how many rows have each value in these columns"},
           {"column", "COLUMN", "write a b-file of this column"},
           {"offset", "N", "write a b-file whose lines are numbered from N"}}};
}

OptionGroup long_run_options(bool shards) {
  OptionGroup group{
      "Long runs",
      {{"resume", "",
        "go on with the unfinished file of -o, or add sizes to a finished one; with none, start "
        "afresh"},
       {"overwrite", "", "replace the file of -o even if it is unfinished, or has better rows"},
       {"checkpoint-every", "TIME", "how often finished work is saved; default: 1s"}}};
  if (shards)
    group.options.push_back(
        {"shard", "I/K", "do part I of K, from 1, and write a shard for `lightsout merge`"});
  return group;
}

OptionGroup resource_options() {
  return {"Resources",
          {{"threads", "N", "default: all cores, or OMP_NUM_THREADS"},
           {"isa", "NAME", "instruction set; default: the best that `lightsout info` lists"},
           {"memory", "SIZE", "as in 8G; default: what the machine and its limits allow"},
           {"time-limit", "TIME", "for each size or board, as in 90s, 15m or 2h"},
           {"quiet,q", "", "show no progress"}}};
}

}  // namespace lightsout::cli
