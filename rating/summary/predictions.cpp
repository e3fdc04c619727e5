// Vectors run across draws here, which suits any number of models and cells.
#include "rating/summary/predictions.hpp"

#include <algorithm>
#include <array>

#include "rating/numerics/simd.hpp"

namespace hustings::rating {
namespace {

using simd::Floats;

constexpr std::size_t width = simd::lanes<float>;
constexpr std::size_t chunk_vectors = 16;  // A few dozen models' worth of these stays in the first-level cache.
using Chunk = std::array<simd::Aligned<float>, chunk_vectors>;

// Past these every probability has long been 0 or 1, and within them no product overflows.
constexpr float largest_half_skill = 30;
constexpr float largest_log_nu = 25;

std::size_t count_pairs(const Design& design) {
  std::size_t pairs = 0;
  for (int c = 0; c < design.components(); ++c) {
    const std::size_t size = design.component_starts[c + 1] - design.component_starts[c];
    pairs += size * (size - 1) / 2;
  }
  return pairs;
}

// One cell's prediction for one chunk of draws.
class CellPredictor {
 public:
  CellPredictor(const Design& design, const Draws& draws, const std::vector<Series>& shifts)
      : winshares(design.models.size()),
        leads(count_pairs(design)),
        ties(leads.size()),
        design_(design),
        draws_(draws),
        shifts_(shifts),
        roots_(design.models.size()) {}

  void run(const Cell& cell, std::size_t first, std::size_t vectors) {
    nu = 0;
    add_rows(cell, first, vectors, nus_, [&](int row) { return draws_.ties[row].data(); });
    for (std::size_t v = 0; v < vectors; ++v) {
      nus_[v].v = simd::exp<float>(simd::clamp(nus_[v].v, largest_log_nu));
      nu += simd::sum(nus_[v].v);
    }
    for (int m = 0; m < design_.model_count(); ++m) {
      Chunk& root = roots_[m];
      add_rows(cell, first, vectors, root, [&](int row) { return draws_.effect(row, m).data(); });
      for (std::size_t v = 0; !shifts_.empty() && v < vectors; ++v)
        root[v].v += simd::load(&shifts_[m][first + v * width]);
      for (std::size_t v = 0; v < vectors; ++v)
        root[v].v = simd::exp<float>(simd::clamp(root[v].v / 2, largest_half_skill));
    }
    std::size_t pair = 0;
    for (int c = 0; c < design_.components(); ++c) {
      play(design_.component_starts[c], design_.component_starts[c + 1], vectors, pair);
    }
  }

  std::vector<Chunk> winshares;
  std::vector<float> leads;
  std::vector<float> ties;
  double nu = 0;

 private:
  template <class Row>
  static void add_rows(const Cell& cell, std::size_t first, std::size_t vectors, Chunk& sum, Row series_of) {
    const float* const shared = series_of(0) + first;
    for (std::size_t v = 0; v < vectors; ++v) sum[v].v = simd::load(shared + v * width);
    for (std::size_t r = 1; r < cell.rows.size(); ++r) {
      const float* const series = series_of(cell.rows[r]) + first;
      for (std::size_t v = 0; v < vectors; ++v) sum[v].v += simd::load(series + v * width);
    }
  }

  // A winshare is half the opponents plus half the summed leads over them.
  void play(int first, int last, std::size_t vectors, std::size_t& pair) {
    for (int m = first; m < last; ++m) winshares[m].fill({Floats{} + static_cast<float>(last - first - 1)});
    for (int a = first; a < last; ++a) {
      const auto* const root_a = roots_[a].data();
      auto* const share_a = winshares[a].data();
      for (int b = a + 1; b < last; ++b, ++pair) {
        const auto* const root_b = roots_[b].data();
        auto* const share_b = winshares[b].data();
        Floats lead_sum{};
        Floats tie_sum{};
        for (std::size_t v = 0; v < vectors; ++v) {
          const Floats win = root_a[v].v * root_a[v].v;
          const Floats loss = root_b[v].v * root_b[v].v;
          const Floats tie = nus_[v].v * root_a[v].v * root_b[v].v;
          const Floats scale = 1 / (win + loss + tie);
          const Floats lead = (win - loss) * scale;
          share_a[v].v += lead;
          share_b[v].v -= lead;
          lead_sum += lead;
          tie_sum += tie * scale;
        }
        leads[pair] = simd::sum(lead_sum);
        ties[pair] = simd::sum(tie_sum);
      }
      for (std::size_t v = 0; v < vectors; ++v) share_a[v].v /= 2;
    }
  }

  const Design& design_;
  const Draws& draws_;
  const std::vector<Series>& shifts_;
  std::vector<Chunk> roots_;
  Chunk nus_;
};

// Adds one cell to one stratum: its winshares straight into the series, and its sums into this task's own.
void add_cell(const CellPredictor& cell, float weight, std::size_t first, std::size_t vectors, Prediction& shared,
              Prediction& sums) {
  for (std::size_t m = 0; m < cell.winshares.size(); ++m) {
    float* const series = shared.winshares[m].data() + first;
    const Chunk& winshare = cell.winshares[m];
    for (std::size_t v = 0; v < vectors; ++v)
      simd::store(series + v * width, simd::load(series + v * width) + weight * winshare[v].v);
  }
  simd::add_scaled(sums.leads.data(), cell.leads.data(), weight, cell.leads.size());
  simd::add_scaled(sums.ties.data(), cell.ties.data(), weight, cell.ties.size());
  sums.nu += weight * cell.nu;
}

void predict_with(const Design& design, const std::vector<Stratum>& strata, const Draws& draws,
                  const std::vector<Series>& shifts, std::vector<Prediction>& predictions, Workers& workers) {
  const Prediction blank{.leads = std::vector<float>(count_pairs(design)), .ties = blank.leads};
  predictions.resize(strata.size(), blank);
  const std::size_t seen = predictions[0].winshares.empty() ? 0 : predictions[0].winshares[0].size();
  for (Prediction& prediction : predictions) {
    prediction.winshares.resize(design.models.size());
    for (Series& series : prediction.winshares) {
      series.reserve(draws.size());
      series.resize(draws.size());
    }
  }

  // A fixed number of parts, so that sums round alike on any number of threads.
  constexpr std::size_t parts = 4;
  const auto holders = strata_of_cells(design, strata);
  const std::size_t all_vectors = (draws.size() - seen) / width;
  std::vector<std::vector<Prediction>> sums(parts);
  workers.for_each(parts, [&](std::size_t part) {
    sums[part].resize(strata.size(), blank);
    CellPredictor predictor(design, draws, shifts);
    const std::size_t end = all_vectors * (part + 1) / parts;
    for (std::size_t v = all_vectors * part / parts; v < end; v += chunk_vectors) {
      const std::size_t first = seen + v * width;
      const std::size_t vectors = std::min(chunk_vectors, end - v);
      for (std::size_t c = 0; c < design.cells.size(); ++c) {
        const Cell& cell = design.cells[c];
        if (cell.weight == 0 || holders[c].empty()) continue;
        workers.check_stop();
        simd::vectorised([&] {
          predictor.run(cell, first, vectors);
          for (const int s : holders[c]) {
            add_cell(predictor, static_cast<float>(cell.weight / strata[s].weight), first, vectors, predictions[s],
                     sums[part][s]);
          }
        });
      }
    }
  });
  for (const auto& part : sums) {
    for (std::size_t s = 0; s < strata.size(); ++s) {
      simd::add_scaled(predictions[s].leads.data(), part[s].leads.data(), 1.0F, blank.leads.size());
      simd::add_scaled(predictions[s].ties.data(), part[s].ties.data(), 1.0F, blank.ties.size());
      predictions[s].nu += part[s].nu;
    }
  }
}

}  // namespace

void predict(const Design& design, const std::vector<Stratum>& strata, const Draws& draws,
             std::vector<Prediction>& predictions, Workers& workers) {
  predict_with(design, strata, draws, {}, predictions, workers);
}

Prediction predict_shifted(const Design& design, const Stratum& stratum, const Draws& draws, std::vector<Series> shifts,
                           Workers& workers) {
  std::vector<Prediction> predictions;
  predict_with(design, {stratum}, draws, shifts, predictions, workers);
  predictions[0].shifts = std::move(shifts);
  return std::move(predictions[0]);
}

}  // namespace hustings::rating
