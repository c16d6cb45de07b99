#include "report/names.h"

#include "tests/harness/harness.h"
#include "tests/harness/traces.h"

namespace loopscope::test {

class ShortNamesTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void AKernelKeepsWhatTellsItFromOthers() {
    QCOMPARE(
        report::ShorterNames("void at::native::vectorized_elementwise_kernel<4, "
                             "at::native::CUDAFunctor_add<float>, std::array<char*, 3ul> >(int, "
                             "at::native::CUDAFunctor_add<float>, std::array<char*, 3ul>)"),
        (Lines{"vectorized_elementwise_kernel<4, CUDAFunctor_add<float>, std::array<char*, 3ul> >",
               "vectorized_elementwise_kernel<CUDAFunctor_add, float>",
               "vectorized_elementwise_kernel<CUDAFunctor_add>", "…CUDAFunctor_add"}));
    QCOMPARE(
        report::ShorterNames(
            "void cudnn::ops::nchwToNhwcKernel<float, false, (cudnnKernelDataType_t)2>(float*)"),
        (Lines{"cudnn::ops::nchwToNhwcKernel<float, false, (cudnnKernelDataType_t)2>",
               "cudnn::ops::nchwToNhwcKernel<float>", "nchwToNhwcKernel<float>",
               "nchwToNhwcKernel"}));
  }

  void ASymbolIsDemangled() {
    QCOMPARE(report::ShorterNames("_Z4gemmILi8EEvPf.kd"), (Lines{"gemm<8>", "gemm"}));
    QCOMPARE(report::Demangled("_Z4normIDF16bEvPT_PDF16_"),
             "void norm<__bf16>(__bf16*, _Float16*)");
    QCOMPARE(report::ShorterNames("_ZN2ck12_GLOBAL__N_14convI?").front(), "ck::conv<…>");
    QCOMPARE(report::Demangled("_Zero_grad"), "_Zero_grad");
  }

  void AnUnreadableSymbolKeepsItsFirstClass() {
    const std::string symbol = "_ZN7ck_tile6kentryILi2ENS_13FmhaFwdKernelINS_5BlockI?";
    QCOMPARE(report::ShortName(symbol), "ck_tile::kentry<FmhaFwdKernel, …>");
    QCOMPARE(report::ShorterNames(symbol).back(), "…FmhaFwdKernel");
  }

  void ALimitTakesTheFirstFormThatFits() {
    const char* name = "void elementwise_kernel<128, 4, gpu_kernel_impl<copy_kernel()> >(int)";
    QCOMPARE(report::NameWithin(name, 99),
             "elementwise_kernel<128, 4, gpu_kernel_impl<copy_kernel()> >");
    QCOMPARE(report::NameWithin(name, 40), "elementwise_kernel<copy_kernel>");
    QCOMPARE(report::NameWithin("abcdefghijklmnop", 8), "abcde…op");
  }

  void APathLosesItsFoldersFromTheLeft() {
    QCOMPARE(report::ShorterNames("torch/nn/linear.py(124): forward"),
             (Lines{"torch/nn/linear.py(124): forward", "…/nn/linear.py(124): forward",
                    "…/linear.py(124): forward", "linear.py(124): forward", "forward"}));
  }

  void ANodeKeepsTheNumberOfItsLayer() {
    QCOMPARE(report::ShorterNames("/encoder/layer.3/attention/query/MatMul"),
             (Lines{"/encoder/layer.3/attention/query/MatMul", "…/layer.3/attention/query/MatMul",
                    "…/layer.3/…/query/MatMul", "…/layer.3/…/MatMul", "…/MatMul", "MatMul"}));
    QCOMPARE(report::NameWithin("/usr/lib/python3.11/json/decoder.py", 30),
             "…/python3.11/json/decoder.py");
    QCOMPARE(report::NameWithin("/usr/lib/python3.11/json/decoder.py", 26), "…/json/decoder.py");
  }

  void AFrameworksWrappingGoes() {
    for (const auto& [name, shortest] :
         {std::pair("autograd::engine::evaluate_function: MmBackward0", "…MmBackward0"),
          {"nn.Module: Linear_1", "Linear_1"},
          {"<built-in method item of Tensor object at 0x7f00>", "item"},
          {"Cijk_Alik_Bljk_BBS_BH_MT128x256x32_MI16x16x1_WG16_16_1",
           "Cijk_Alik_Bljk…MT128x256x32…"},
          {"at::<unnamed>::layer_norm_kernel<float, 0>", "layer_norm_kernel"},
          {"aten::addmm", "addmm"}})
      QCOMPARE(report::ShorterNames(name).back(), shortest);
  }

  void OtherTextStaysAsItIs() {
    for (const char* text :
         {"", "<", "a<", "<b>relu</b>", "3.7 / 4.0", "reads 3 GB/s", "::", "/", "Note: a < b"})
      QCOMPARE(report::ShorterNames(text), Lines{text});
  }
};
LOOPSCOPE_TEST(ShortNamesTest);

}  // namespace loopscope::test

#include "short_names_test.moc"
