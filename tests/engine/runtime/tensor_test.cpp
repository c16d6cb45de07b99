#include <atomic>

#include "frontend/onnx/tensor_file.h"
#include "runtime/npy.h"
#include "runtime/thread_pool.h"
#include "tests/harness/harness.h"

namespace loopscope::test {

class TensorTest : public QObject {
  Q_OBJECT

  static std::string Npy(const std::string& header, const std::string& data) {
    return std::string("\x93NUMPY\x01\x00", 8) + static_cast<char>(header.size()) + '\0' + header +
           data;
  }

 private Q_SLOTS:
  void TypeNamesRoundTrip() {
    for (const char* name :
         {"bool", "int8", "uint64", "float16", "bfloat16", "float32x4", "handle"}) {
      QCOMPARE(ToString(DataType::Parse(name).value_or(DataType())), name);
    }
    for (const char* name : {"", "float", "int7", "float32x", "float32x0", "max"})
      QVERIFY(!DataType::Parse(name));
  }

  void TensorHasDlPackLayout() {
    const NDArray tensor = Tensor("int16", {1, 2, 3, 4, 5, 6}, {2, 3});
    const DLTensor& dl = tensor->dl_tensor();
    VERIFY(dl.ndim == 2);
    VERIFY(dl.shape[1] == 3);
    VERIFY(dl.dtype.bits == 16);
    QVERIFY(dl.strides == nullptr);
    QCOMPARE(static_cast<int16_t*>(dl.data)[4], 5);
    QCOMPARE(reinterpret_cast<uintptr_t>(dl.data) % kTensorAlignment, 0);
  }

  void HugeTensorIsRefusedWithoutOverflow() {
    VERIFY_FAILS(Zeros({int64_t{1} << 32, int64_t{1} << 32}, DataType::Float(32)),
                 "out of memory: cannot allocate 64.0 EiB");
  }

  void NpyRoundTrips() {
    for (const char* dtype : {"bool", "int8", "uint32", "int64", "float16", "float32", "float64"}) {
      const std::string bytes = EncodeNpy(*Tensor(dtype, {1, 0, 1, 1, 0, 0}, {3, 2}));
      const NDArray back = DecodeNpy(bytes);
      QCOMPARE(TensorTypeText(back->dtype(), back->shape()), std::string(dtype) + "[3, 2]");
      QCOMPARE(Values(back), (Numbers{1, 0, 1, 1, 0, 0}));
      QCOMPARE((bytes.size() - back->bytes().size()) % 64, 0);
    }
    QVERIFY(DecodeNpy(EncodeNpy(*Zeros({}, DataType::Int(32))))->shape().empty());
  }

  void NpyInAnyOrderReadsTheSame() {
    QCOMPARE(Values(DecodeNpy(Npy("{'descr': '|u1', 'fortran_order': True, 'shape': (2, 3), }",
                                  "\1\4\2\5\3\6"))),
             (Numbers{1, 2, 3, 4, 5, 6}));
    QCOMPARE(
        Values(DecodeNpy(Npy("{'descr': '>i2', 'fortran_order': False, 'shape': (1,), }", "\1\2"))),
        Numbers{258});
  }

  void DamagedNpySaysWhy() {
    VERIFY_FAILS(DecodeNpy("1,2,3,4,5,6,7,8"), "not a .npy file");
    VERIFY_FAILS(
        DecodeNpy(
            Npy("{'descr': '<f4', 'fortran_order': False, 'shape': (99999999999,), }", "1234")),
        "cut short");
    VERIFY_FAILS(DecodeNpy(Npy("{'descr': '|O', 'fortran_order': False, 'shape': (1,), }", "1")),
                 "'|O' is not a bool");
    VERIFY_FAILS(DecodeNpy(Npy("{'descr': '<f4'}", "")), "no 'shape'");
  }

  void OnnxTensorsAreRead() {
    // dims: 2, data_type: INT8, and then the values as raw_data or as int32_data.
    QCOMPARE(Values(DecodeOnnxTensor("\x08\x02\x10\x03\x4a\x02\x05\xff")), (Numbers{5, -1}));
    QCOMPARE(Values(DecodeOnnxTensor("\x08\x02\x10\x03\x2a\x02\x05\x07")), (Numbers{5, 7}));
    VERIFY_FAILS(DecodeOnnxTensor("\x08\x03\x10\x03\x4a\x02\x05\xff"), "cut short");
    VERIFY_FAILS(DecodeOnnxTensor("hello there"), "not an ONNX tensor");
  }

  void ParallelForCoversEachIndexOnce() {
    SetThreadCount(3);
    std::vector<std::atomic<int>> visits(10);
    std::atomic<int> ranges = 0;
    ParallelFor(kNoFrame, 10, [&](int64_t begin, int64_t end) {
      ++ranges;
      for (int64_t i = begin; i < end; ++i) ++visits[i];
    });
    QCOMPARE(ranges.load(), 3);
    QVERIFY(std::ranges::all_of(visits, [](const std::atomic<int>& count) { return count == 1; }));
    VERIFY_FAILS(ParallelFor(kNoFrame, 10,
                             [](int64_t begin, int64_t) { throw InputError("from {}", begin); }),
                 "from 0");
  }
};
LOOPSCOPE_TEST(TensorTest);

}  // namespace loopscope::test

#include "tensor_test.moc"
