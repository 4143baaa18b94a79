// The hand-written kernels of core/fast beside Eigen's own, both as WebAssembly.
#include <Eigen/Cholesky>
#include <Eigen/QR>
#include <chrono>
#include <cstdio>

#include "fast/cholesky.hpp"
#include "fast/householder.hpp"
#include "fast/vectors.hpp"

namespace {

using trefoil::Matrix, trefoil::Vector;

/// Each job returns a number from its result, so that the compiler cannot drop it.
template <class Job>
double best_seconds(Job job, double& result) {
  double best = trefoil::infinity;
  for (int run = 0; run < 30; ++run) {
    const auto start = std::chrono::steady_clock::now();
    result = job();
    best = std::min(
        best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return best;
}

template <class Ours, class Theirs>
bool compare(const char* name, Ours ours, Theirs theirs) {
  double our_result = 0;
  double their_result = 0;
  const double ratio = best_seconds(theirs, their_result) / best_seconds(ours, our_result);
  std::printf("%-34s Eigen's time over ours: %.2f\n", name, ratio);
  return std::abs(our_result - their_result) < 1e-6 * std::abs(their_result);
}

}  // namespace

int main() {
  constexpr trefoil::Index n = 256;
  const Matrix block = Matrix::Random(128, n);
  const Matrix wide = Matrix::Random(100, 512);
  const Matrix normal = block.transpose() * block + Matrix::Identity(n, n);
  const Matrix triangle = Eigen::LLT<Matrix>(normal).matrixU();
  const Vector exponents = 20 * Vector::Random(100'000);

  const std::array agree{
      compare(
          "A^T B, 512 x 100 x 512", [&] { return trefoil::transposed_product(wide, wide)(3, 5); },
          [&] { return Matrix(wide.transpose() * wide)(3, 5); }),
      compare(
          "Phi^T Phi, 128 rows of 256",
          [&] {
            Matrix sum = Matrix::Zero(n, n);
            trefoil::add_gram_matrix(block, sum);
            return sum(3, 5);
          },
          [&] {
            Matrix sum = Matrix::Zero(n, n);
            sum.selfadjointView<Eigen::Upper>().rankUpdate(block.transpose());
            return sum(3, 5);
          }),
      compare(
          "exp of 100,000",
          [&] {
            Vector values = exponents;
            trefoil::exponentiate(std::span(values.data(), values.size()));
            return values.sum();
          },
          [&] {
            Vector values = exponents;
            values = values.array().exp();
            return values.sum();
          }),
      compare(
          "QR, 128 more rows of 256",
          [&] {
            Matrix r = triangle;
            trefoil::absorb_rows(r, block);
            return std::abs(r(n - 1, n - 1));
          },
          [&] {
            Eigen::MatrixXd stacked(n + block.rows(), n);
            stacked << triangle, block;
            return std::abs(stacked.householderQr().matrixQR()(n - 1, n - 1));
          }),
      compare(
          "Cholesky of 256, 128 solves",
          [&] { return trefoil::Cholesky(normal).forward(block)(3, 5); },
          [&] { return Matrix(normal.llt().matrixL().solve(block.transpose()))(5, 3); })};
  return std::ranges::count(agree, false) == 0 ? 0 : 1;
}
