#pragma once

// Each kind of plot, drawn into a box. They rely on check_figure().

#include "report/graph_layout.hpp"

namespace gromlet::report {

void draw_graph(const GraphDrawing& graph, const Layout& layout, const Box& box, Canvas& canvas);
void draw_heat_map(const HeatMap& map, const Box& box, Canvas& canvas);
void draw_scatter(const ScatterPlot& plot, const Box& box, Canvas& canvas);
void draw_curves(const CurvePlot& plot, const Box& box, Canvas& canvas);

/// The stroke attributes of a curve, for the legend too.
std::string curve_style(const Curve& curve, const Palette& palette);

}  // namespace gromlet::report
