// The whole library. docs/library.md shows each of these in a few lines.
#pragma once

// What is played: Puzzle, Game, and the Source of games that a GameSpec names.
#include <lightsout/io/source.hpp>
#include <lightsout/puzzle/game.hpp>

// One question about one game.
#include <lightsout/questions/counts.hpp>
#include <lightsout/questions/explanation.hpp>
#include <lightsout/questions/game_solver.hpp>
#include <lightsout/questions/generator.hpp>
#include <lightsout/questions/hint.hpp>
#include <lightsout/questions/kernel.hpp>
#include <lightsout/questions/level_pack.hpp>
#include <lightsout/questions/states.hpp>
#include <lightsout/questions/verdict.hpp>
#include <lightsout/questions/worst_case.hpp>
#include <lightsout/reach/orbits.hpp>

// Many: tables that resume, and files of boards.
#include <lightsout/runs/checkpoint_file.hpp>
#include <lightsout/runs/cluster.hpp>
#include <lightsout/runs/solve_levels.hpp>
#include <lightsout/runs/sweep.hpp>

// Reading and writing.
#include <lightsout/io/answer_reader.hpp>
#include <lightsout/io/board_text.hpp>
#include <lightsout/io/board_writer.hpp>
#include <lightsout/io/explanation_text.hpp>
#include <lightsout/io/graph_writer.hpp>
#include <lightsout/io/matrix_reader.hpp>
#include <lightsout/io/numbers.hpp>
#include <lightsout/io/sequence.hpp>
#include <lightsout/io/sets.hpp>
#include <lightsout/io/sizes.hpp>

// The parts that those are made of.
#include <lightsout/base/machine.hpp>
#include <lightsout/base/wording.hpp>
#include <lightsout/gf2/echelon.hpp>
#include <lightsout/gf2/linear.hpp>
#include <lightsout/gf2/polynomial.hpp>
#include <lightsout/gf2/product.hpp>
#include <lightsout/minimal/generate.hpp>
#include <lightsout/nullity/sieve.hpp>
#include <lightsout/puzzle/geometry.hpp>
#include <lightsout/puzzle/replay.hpp>
#include <lightsout/solve/solver.hpp>
