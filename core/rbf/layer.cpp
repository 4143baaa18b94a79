#include "rbf/layer.hpp"

#include <algorithm>
#include <cmath>

#include "rbf/vectors.hpp"

namespace trefoil::rbf {

void apply_kernel(Kernel kernel, std::span<double> squared_radii) {
  Eigen::Map<Eigen::ArrayXd> r2(squared_radii.data(), std::ssize(squared_radii));
  switch (kernel) {
    case Kernel::gaussian:  // exp(-r^2 / 2)
      r2 *= -0.5;
      exponentiate(squared_radii);
      break;
    case Kernel::logistic:  // 1 / (1 + exp(r^2)), written so that it cannot overflow
      r2 = -r2;
      exponentiate(squared_radii);
      r2 /= 1 + r2;
      break;
    case Kernel::multiquadric:
      r2 = (1 + r2).sqrt();
      break;
    case Kernel::inverse_multiquadric:
      r2 = 1 / (1 + r2).sqrt();
      break;
    case Kernel::thin_plate:  // r^2 ln r
      for (double& square : squared_radii) square = square > 0 ? square * std::log(square) / 2 : 0;
      break;
  }
}

void apply_normalized_kernel(Kernel kernel, std::span<double> squared_radii) {
  Eigen::Map<Eigen::ArrayXd> values(squared_radii.data(), std::ssize(squared_radii));
  // Out here both kernels are pure exponentials, so a shift of every r^2 cancels in the ratio.
  constexpr double far = 40;
  if (kernel == Kernel::gaussian || kernel == Kernel::logistic) {
    const double nearest = values.minCoeff();
    if (nearest > far) values = (values - nearest) + far;
  }
  apply_kernel(kernel, squared_radii);
  const double sum = values.sum();
  if (sum != 0) {
    values *= 1 / sum;
  } else {  // Thin plates can cancel.
    values = 1 / static_cast<double>(values.size());
  }
}

Layer::Layer(Form form, Matrix centers, Vector widths)
    : form_(form),
      centers_(std::move(centers)),
      widths_(std::move(widths)),
      center_columns_(by_column(centers_)),
      inverse_squares_(Vector::Zero(center_columns_.cols())) {
  inverse_squares_.head(units()) = 1 / widths_.array().square();
}

void Layer::squared_radii(const double* x, std::span<double> out) const {
  squared_distances(x, center_columns_, inverse_squares_.data(), out);
}

void Layer::respond(double* phi) const {
  (form_.normalized ? apply_normalized_kernel : apply_kernel)(form_.kernel,
                                                              std::span(phi, units()));
  if (form_.bias) phi[units()] = 1;
}

void Layer::activate(const double* x, double* phi) const {
  squared_radii(x, std::span(phi, units()));
  respond(phi);
}

Matrix Layer::design(const Matrix& x, Index first, Index count) const {
  Matrix phi(count, columns());
  for (Index i = 0; i < count; ++i) activate(x.row(first + i).data(), phi.row(i).data());
  return phi;
}

Vector Network::bias() const {
  if (!layer->form().bias) return Vector::Zero(weights.cols());
  return weights.row(layer->units());
}

Matrix Network::outputs(const Matrix& x) const {
  const Matrix by_output = weights.transpose();
  Matrix y(x.rows(), weights.cols());
  Vector phi(layer->columns());
  for (Index i = 0; i < x.rows(); ++i) {
    layer->activate(x.row(i).data(), phi.data());
    for (Index k = 0; k < y.cols(); ++k)
      y(i, k) = dot(by_output.row(k).data(), phi.data(), phi.size());
  }
  return y;
}

}  // namespace trefoil::rbf
