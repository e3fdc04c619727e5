#pragma once

#include <optional>

namespace hustings::rating {

// With its 95% interval.
struct Share {
  double value = 0;
  double low = 0;
  double high = 0;
};

// Wilson's interval for the share `p` of `n` independent things.
Share wilson(double p, double n);

// A share of things that come in clusters, such as the ties among the votes of people who each vote several times.
class ShareCounter {
 public:
  void add_cluster(double hits, double size);
  void add_singles(double hits, double count);

  // Wilson's interval, on the number of independent things that would vary as much.
  // None if nothing was added.
  std::optional<Share> share() const;

  // For things that cluster in two ways at once: `crossed` counts the same things by their other clusters.
  std::optional<Share> share(const ShareCounter& crossed) const;

 private:
  double independent_size() const;

  double clusters_ = 0;
  double hits_ = 0;
  double size_ = 0;
  // Sums over the clusters.
  double hits_squared_ = 0;
  double hits_by_size_ = 0;
  double size_squared_ = 0;
};

}  // namespace hustings::rating
