#pragma once

namespace gromlet::report {

inline constexpr const char* kPageStyle = R"(
* { box-sizing: border-box }
body { margin: 0; background: #f3f5f7; color: #1f2933;
       font: 14px/1.45 system-ui, Helvetica, Arial, sans-serif }
header { background: #16275b; color: #fff }
header > div, main { max-width: 1084px; margin: auto; padding: 16px 24px }
header p { color: #bfcbe8; margin: 2px 0 0 }
nav { display: flex; flex-wrap: wrap; gap: 2px 18px; margin-top: 10px }
nav a { color: #fff }
a { color: #2f6fb7; text-decoration: none }
a:hover { text-decoration: underline }
h1, h2, h3 { margin: 0; overflow-wrap: anywhere }
h1 { font-size: 24px }
h2 { font-size: 18px; margin: 12px 0 8px }
h3 { font-size: 14px }
p, small, figcaption { color: #66727f; font-size: 12.5px; font-weight: normal }
p { margin: 6px 0 }
.table, .card, figure { background: #fff; border-radius: 8px; box-shadow: 0 0 0 1px #dfe4e9 }
.table, .card { margin: 0 0 12px; padding: 10px 18px; overflow-x: auto }
.warning { background: #fff7e6; box-shadow: 0 0 0 1px #efc36b; overflow-wrap: anywhere }
table { border-collapse: collapse; width: 100%; font-size: 13px; font-variant-numeric: tabular-nums }
th { color: #66727f; font-size: 12px; font-weight: normal; vertical-align: bottom }
th, td { padding: 5px 0 5px 16px; text-align: right }
th:first-child, td:first-child { padding-left: 0 }
td { border-top: 1px solid #e4e8ec; white-space: nowrap }
.label, .score, .baseline { text-align: left }
td.label + td.label { white-space: normal; min-width: 10em }
.baseline { color: #66727f }
.bar { display: block; position: relative; min-width: 96px; height: 5px; margin: 2px 0;
       background: #e4e8ec }
.bar i { display: block; height: 100%; background: #2f6fb7 }
.bar u { position: absolute; top: -3px; width: 2px; height: 11px; background: #ee8a1f }
.tables { display: flex; flex-wrap: wrap; gap: 0 12px }
.table { flex: auto }
.figures { display: grid; grid: auto-flow dense / 1fr 1fr; gap: 12px; margin: 6px 0 8px }
figure { margin: 0; padding: 10px 15px; min-width: 0 }
figure:has(.wide) { grid-column: 1 / -1 }
figcaption { margin-top: 4px }
svg { display: block; margin: auto; max-width: 100%; height: auto }
circle:hover { stroke: #1f2933; stroke-width: 2; fill-opacity: 1 }
summary { cursor: pointer; font-weight: 600; padding: 3px 0; overflow-wrap: anywhere }
pre { margin: 6px 0; font-size: 12px; white-space: pre-wrap; overflow-wrap: anywhere }
.files { margin-bottom: 10px }
.files summary { color: #66727f; font-size: 12.5px; font-weight: normal }
@media (max-width: 800px) { figure { grid-column: 1 / -1 } }
@media print { body { background: #fff } figure { break-inside: avoid } }
)";

}  // namespace gromlet::report
