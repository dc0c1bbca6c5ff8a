# Written by aclsim calibrate: edit seeds/, then run tools/regenerate-devices.
aclsim: 1
name: atlas-310
description: "Atlas 200, 300 and 500 (first-generation Ascend 310)"
like: atlas-310p
memory: {value: 8GiB, assumed: "a usual card"}
has_capture: {value: 0, assumed: "it predates graph capture"}
aipp_rate: {value: 1000000000, assumed: "no measurement is known"}
cube_cores: {value: 2, published: "the vendor's description of the chip"}
vector_cores: {value: 0, published: "the vendor's description of the chip"}
ai_cpu_cores: {value: 4, assumed: "half of its Arm cores"}
memory_bandwidth: {value: 51.2GB/s, assumed: "the peak of 128-bit LPDDR4X"}
kernel_latency: {value: 1.69us, measured: Ascend/workload_analysis, samples: 1384}
kernel_bandwidth: {value: 47.5GB/s, measured: Ascend/workload_analysis, samples: 1384}
cube_gflops: {value: 7400, assumed: "two thirds of 2 cores at 680 MHz"}
h2d_bandwidth: {value: 3GB/s, assumed: "PCIe 3.0 x4"}
d2h_bandwidth: {value: 3GB/s, assumed: "PCIe 3.0 x4"}
d2d_bandwidth: {value: 22GB/s, assumed: "half of what a kernel moves, as each byte is read and written"}
link_bandwidth: {value: 3GB/s, assumed: "as to the host"}
profiler:
  enabled: false
operators:
  Add:
    measured: {source: Ascend/workload_analysis, samples: 2948, error: 3.4%}
    range: {bytes: [6, 2.41e9], ns: [1000, 6.17e7]}
    cores: 2
    tile_bytes: 63488
    ns:
      lane_waste <= 1.000344 and integer <= 0 and tile <= 1800: 1434 + 0.1212*ramp*width
      lane_waste <= 1.000344 and integer <= 0 and plane_align <= 20: 0.01892*bytes + 0.02625*elements + 0.1852*ramp
      lane_waste <= 1.000344 and integer <= 0 and bytes <= 2950000: 1249 + 0.02299*bytes + 0.0347*ramp*width
      lane_waste <= 1.000344 and integer <= 0 and plane <= 23000: 0.009564*bytes*plane_waste + 0.01117*bytes/batch_waste/plane_waste/plane_waste
      lane_waste <= 1.000344 and integer <= 0 and row_align <= 20: 0.01933*bytes + 0.0242*elements
      lane_waste <= 1.000344 and integer <= 0: 1420 + 0.02073*bytes
      lane_waste <= 1.000344: 1185 + 0.02073*bytes + 26.14*root/width/channels
      integer <= 0 and width <= 3 and plane_align <= 20: 1377 + 0.01662*bytes + 10.49*tiles + 3.067*root*width + 0.006727*bytes/plane_waste
      integer <= 0 and width <= 3 and plane <= 22900: 798.2 + 0.02069*bytes + 0.03213*ramp + 0.1451*ramp/row_128s
      integer <= 0 and width <= 3: 2312 + 551.1*tiles + 0.02063*bytes/plane_waste
      integer <= 0 and plane_align <= 50 and row <= 101: 2252 + 0.02092*bytes + 3.699*root*width
      integer <= 0 and plane_align <= 50 and row <= 152: 1562 + 0.0236*bytes/batch_waste
      integer <= 0 and plane_align <= 50: 2208 + 32.07*tiles + 2.005*root*width + 0.003193*bytes*batch_waste*batch_waste + 0.02048*bytes/batch_waste/lane_waste
      integer <= 0 and plane <= 17400: 1050 + 0.02072*bytes + 0.003983*root*width*row
      integer <= 0 and row_align <= 10: 3971 + 0.02385*bytes
      integer <= 0: 3910 + 0.02097*bytes
      row <= 520 and plane_align <= 20 and batch_waste <= 1.000414: 1198 + 0.02302*bytes + 3.395*root
      row <= 520 and plane_align <= 20 and bytes <= 2e7: 1027 + 0.02065*bytes + 0.1272*ramp
      row <= 520 and plane_align <= 20: 2699000 + 0.02018*bytes
      row <= 520 and plane <= 10400: 1252 + 0.02069*bytes + 0.07061*ramp
      row <= 520 and lane_waste <= 1.0092: 3415 + 0.02321*bytes
      row <= 520 and lane_waste <= 1.026: 733.1 + 0.02299*bytes
      row <= 520: 1313 + 0.02095*bytes
      else: 1544 + 0.02307*bytes
  BinaryCrossEntropy:
    measured: {source: Ascend/workload_analysis, samples: 1986, error: 1.7%}
    range: {bytes: [20, 6.04e7], ns: [8160, 8.63e7]}
    cores: 2
    tile_bytes: 12288
    ns:
      row_64s <= 2 and shrink <= 200: 9015 + 8.1*elements + 0.5557*ramp
      row_64s <= 2: 12230*tiles + 1.683*elements*lane_waste + 10.89*elements/width
      tile <= 2977 and row_align <= 200 and out_bytes <= 1050 and row_64s <= 8: 838.5 + 15.85*elements + 12720*out_rows/out_height/lane_waste + 1388*tiles/out_height*lane_waste/out_row + 185000*tiles/out_height/row*row_128s
      tile <= 2977 and row_align <= 200 and out_bytes <= 1050: 2493 + 15.74*elements + 354.4*tiles/out_height*lane_waste/out_row + 1113000*tiles/out_height/row*row_128s + 26.37*tiles/out_height*row_128s*inputs
      tile <= 2977 and row_align <= 200: 15330 + 8.116*elements + 12320*tiles/out_height/row_blocks*inputs
      tile <= 2977: 4032 + 1.96*elements*lane_waste/out_height + 12270*out_rows/out_height/lane_waste*channels
      align <= 3: 6.128*elements + 2.038*elements*lane_waste
      else: 6.585*elements + 0.03788*bytes + 0.9629*ramp + 0.5226*elements*lane_waste + 1.542*elements*lane_waste/width + 2423*tiles/out_height*lane_waste/out_row
    attribute_tile_bytes: 12288
    attribute_ns:
      row_64s <= 2 and shrink <= 200 and ramp <= 186 and bytes <= 145: 8841 + 6.304*bytes
      row_64s <= 2 and shrink <= 200 and ramp <= 186: 6744 + 348.8*root
      row_64s <= 2 and shrink <= 200: 7919 + 8.097*elements + 0.6288*ramp
      row_64s <= 2 and tile <= 2900: 12690*tiles + 1.978*elements*lane_waste
      row_64s <= 2: 201*tile_rows + 2.868*ramp + 2.527*elements*lane_waste
      tile <= 2977 and row_align <= 200 and out_bytes <= 1050 and row_64s <= 8: 838.5 + 15.85*elements + 12720*out_rows/out_height/lane_waste + 1388*tiles/out_height*lane_waste/out_row + 185000*tiles/out_height/row*row_128s
      tile <= 2977 and row_align <= 200 and out_bytes <= 1050 and tile_align <= 50 and batch_waste <= 1.00193: 2595 + 9.713*elements + 6.15*elements/out_row_8s + 1423000*tiles/out_height/row*row_128s + 28.31*tiles/out_height*row_128s*inputs
      tile <= 2977 and row_align <= 200 and out_bytes <= 1050 and tile_align <= 50: 3995 + 12580*tiles + 15.87*elements/out_row_8s
      tile <= 2977 and row_align <= 200 and out_bytes <= 1050: 15.25*elements + 37.75*root + 12750*tiles
      tile <= 2977 and row_align <= 200 and plane_waste <= 1.000708: 14480 + 8.108*elements + 0.1814*ramp + 27630*rows/out_height/row_blocks*inputs
      tile <= 2977 and row_align <= 200: 15960 + 8.136*elements
      tile <= 2977: 4032 + 1.96*elements*lane_waste/out_height + 12270*out_rows/out_height/lane_waste*channels
      align <= 3 and shrink <= 750000: 6.301*elements + 1.804*elements*lane_waste + 43.39*elements*lane_waste/height
      align <= 3: 2655000 + 2.686*elements*lane_waste
      else: 6.585*elements + 0.03788*bytes + 0.9629*ramp + 0.5226*elements*lane_waste + 1.542*elements*lane_waste/width + 2423*tiles/out_height*lane_waste/out_row
  InstanceNorm:
    measured: {source: Ascend/workload_analysis, samples: 3001, error: 1.3%}
    range: {bytes: [9.58e7, 5.37e8], ns: [3.47e7, 5.16e10]}
    cores: 2
    tile_bytes: 19660
    ns:
      plane_align <= 20 and plane <= 15670: 245.4*rows*row_128s + 436.2*rows/width + 668.6*planes*lane_waste + 1.721*in_bytes/width/row_128s + 559*rows/row_128s*row_64s + 2719*tile_rows/width/width/width
      plane_align <= 20 and second_elements <= 1: 2416*tile_rows + 5870*root + 2.518*elements/width
      plane_align <= 20 and tile_height <= 1 and rows <= 358000: 2151*tile_rows + 0.7473*elements + 2.919*elements/row_128s + 2162*rows*row_128s/width/log_row
      plane_align <= 20 and tile_height <= 1: 675.2*tile_rows + 174.4*tile_rows*log_row + 60.02*rows*row_128s*row_128s + 9.135*elements/width/batch_waste + 1955*rows/row_128s*row_64s/log_row
      plane_align <= 20 and plane <= 31270 and row <= 192 and tile_height <= 2: 62930000 + 261.6*rows*row_64s + 466.7*rows/row_128s*row_64s + 3219*rows/log_row/width
      plane_align <= 20 and plane <= 31270 and row <= 192: 137.1*rows + 474.1*rows/row_128s*row_64s + 59.91*rows*row_128s*log_row + 1694*rows/log_row/width + 1.058*elements/row_128s*row_64s
      plane_align <= 20 and plane <= 31270: 182.8*rows*row_128s + 7.114*elements/batch_waste/row_128s + 3565*rows*batch_waste/log_row + 1119*rows*row_128s/width/log_row
      plane_align <= 20 and rows <= 331000 and tile_height <= 10: 1055*tile_rows + 1294*rows + 1.226*elements + 0.9371*tile_rows*height + 11.55*elements/width/log_row
      plane_align <= 20 and rows <= 331000: 1432*rows + 0.09679*bytes + 3.484*elements/width + 16.5*rows*log_row*batch_waste*batch_waste
      plane_align <= 20: 922.5*tile_rows + 0.05959*bytes + 7.671*elements/width/row_128s/batch_waste + 419.4*rows*row_128s/batch_waste*lane_waste + 446.4*rows/row_128s*row_64s*batch_waste
      row_align <= 20 and tile_rows <= 19020 and bytes <= 2.202e8: 5.025*elements/width + 528.9*planes*log_row/row_blocks/width
      row_align <= 20 and tile_rows <= 19020: 0.1333*bytes + 3.858*elements/width + 110.8*planes*log_row + 260.2*planes/out_row_8s*log_row
      row_align <= 20 and planes <= 1700: 0.1827*elements*log_row + 2875*tile_rows/lane_waste/lane_waste/lane_waste
      row_align <= 20: 1607*tile_rows + 0.07667*bytes + 3.005*elements/width + 125.5*planes*log_row + 284.5*planes/out_row_8s*log_row
      plane <= 2100 and plane_align <= 200: 10760000 + 324.5*planes + 4247*tiles + 2.263*elements/width
      plane <= 2100: 0.12*bytes + 2.954*elements/width
      plane <= 8800 and plane_align <= 90 and bytes <= 2.77e8: 0.1659*bytes + 2424*planes + 1.402*elements/width
      plane <= 8800 and plane_align <= 90: 1921*planes + 5.109*elements/width
      plane <= 8800: 0.1075*bytes + 854.1*planes + 2.418*elements/width
      rows <= 730000 and plane <= 34820: 1501*tile_rows + 5430*root + 3.139*elements/width
      rows <= 730000 and tile_rows <= 18000: 0.1598*bytes + 3.606*elements/width
      rows <= 730000: 0.04567*bytes + 2521*tile_rows + 3.214*elements/width
      else: 861.9*tile_rows + 126.6*elements/width/width/width
  L2Loss:
    measured: {source: Ascend/workload_analysis, samples: 3948, error: 0.36%}
    range: {bytes: [18, 2.68e8], ns: [987, 3.96e7]}
    cores: 2
    tile_bytes: 63488
    ns:
      tile_align <= 200 and tile <= 19700 and row <= 1007 and bytes <= 607: 241.5*out_bytes + 65.54*root/width + 250.6*out_bytes/row_64s*row_128s
      tile_align <= 200 and tile <= 19700 and row <= 1007 and bytes <= 1060000 and elements <= 4600: 0.06474*bytes + 499.4*out_bytes + 291.4*tiles
      tile_align <= 200 and tile <= 19700 and row <= 1007 and bytes <= 1060000 and row_blocks <= 11: 0.06189*bytes + 513.5*out_bytes + 175.3*tiles + 450.6*out_bytes/row_64s
      tile_align <= 200 and tile <= 19700 and row <= 1007 and bytes <= 1060000: 0.05405*bytes + 330.5*tiles + 0.064*ramp*width
      tile_align <= 200 and tile <= 8580 and row <= 1007: 0.03929*bytes + 285.5*tiles + 1495*out_bytes + 0.003752*bytes*width
      tile_align <= 200 and tile <= 19700 and row <= 1007: 3611 + 0.04729*bytes + 0.0008761*bytes*width + 111.7*tiles*width
      tile_align <= 200 and tile <= 19700 and bytes <= 1.1e6: 361.9 + 0.04674*bytes + 335.8*tiles + 7.438*tile_rows + 4.602*root*width + 2031*out_bytes/log_row
      tile_align <= 200 and tile <= 3400: 0.02694*bytes + 320.8*tiles + 0.005816*bytes*width
      tile_align <= 200 and tile <= 19700: 3636 + 0.04181*bytes + 211.4*tiles + 0.002564*bytes*width + 39.88*tiles*width
      tile_align <= 200 and tiles <= 16 and tile_rows <= 4: 0.03816*bytes + 21.31*root
      tile_align <= 200 and tiles <= 16 and tile <= 23360: 3425 + 0.05434*bytes
      tile_align <= 200 and tiles <= 16: 1578 + 0.0295*bytes + 1441*tiles
      tile_align <= 200: 3903 + 0.0288*bytes + 1083*tiles
      tile <= 15780: 0.07696*bytes + 489.8*out_bytes + 2.23*out_bytes*channels + 0.2647*out_bytes*row_blocks + 0.007924*root/width*row
      else: 0.05077*bytes + 445.9*tiles*width + 4.81*out_bytes*height
  MaxPool:
    measured: {source: Ascend/workload_analysis, samples: 2000, error: 3.4%}
    range: {bytes: [2150000, 2.66e9], ns: [46000, 2.03e8], window: 25}
    cores: 2
    tile_bytes: 50790
    ns:
      row_blocks <= 12 and out_rows <= 94400: 0.007075*bytes + 20.16*root + 0.01049*bytes/batch_waste
      row_blocks <= 12: 0.03144*out_bytes + 0.03902*elements/batch_waste*plane_waste
      out_row_8s <= 31: 53.01*root + 4.93*rows/batch_waste + 0.005915*out_bytes*log_row + 0.01281*elements*row_128s*out_height/height
      else: 0.0002534*out_bytes*row_blocks + 0.02696*out_bytes/plane_waste + 0.2855*out_rows*row_blocks/plane_waste*log_row
    attribute_tile_bytes: 63488
    attribute_ns:
      band <= 3148 and tile <= 82 and overlap_h <= 0.63 and tile_height <= 3: 20790 + 4.386*tiles + 9.16*out_rows + 0.007749*bytes/batch_waste + 0.002339*covered*log_row
      band <= 3148 and tile <= 82 and overlap_h <= 0.63: 0.007402*bytes + 0.005744*row_pass + 6.645*tiles*batch_waste + 0.0212*tile_loads/plane_waste/batch_waste + 0.4657*out_bytes/row/lane_waste
      band <= 1630 and tile <= 82 and overlap_w <= 2.7 and tile_height <= 1: 42730 + 0.01622*out_bytes + 0.009672*bytes + 0.0203*tile_loads/plane_waste/batch_waste
      band <= 1630 and tile <= 82 and overlap_w <= 2.7 and overlap_h <= 1.1: 6117 + 0.01942*out_bytes + 0.002193*bytes + 0.01049*tile_loads + 14.41*planes + 0.02582*tile_loads/plane_waste/batch_waste
      band <= 1630 and tile <= 82 and overlap_w <= 2.7: 14000 + 0.01136*out_bytes + 0.008353*bytes + 0.02378*tile_loads/plane_waste/batch_waste + 4.097e-6*out_bytes*window_h*log_row*out_row + 0.0001972*out_bytes*window_h*log_row*strided
      band <= 3148 and tile <= 82 and overlap_w <= 2.7: 0.04296*tile_loads/plane_waste/batch_waste
      band <= 3148 and tile <= 82: 0.003724*window_elements + 0.04272*tile_loads/batch_waste
      band <= 2460 and overlap_h <= 1.4 and tile <= 198: 0.001016*row_pass + 0.04313*bytes/out_row + 0.02195*out_bytes/batch_waste + 0.03461*tile_loads/plane_waste/batch_waste + 0.004369*tile_loads/plane_waste*batch_waste*batch_waste + 0.003695*tiles*out_row*window_h*plane_waste
      band <= 3148 and overlap_h <= 1.4 and tile <= 198 and out_row <= 188: 0.006964*window_elements + 7.022*rows/plane_waste + 0.004586*tile_loads/plane_waste*log_row
      band <= 3148 and overlap_h <= 1.4 and tile <= 198: 194500 + 0.006453*window_elements + 0.006235*tile_loads*log_row/batch_waste
      band <= 3148 and overlap_h <= 1.4 and out_row <= 251 and overlap_w <= 3 and stride_h <= 2: 0.02241*out_bytes + 0.0413*tile_loads/batch_waste/plane_waste
      band <= 3148 and overlap_h <= 1.4 and out_row <= 251 and overlap_w <= 3: 0.02352*out_bytes + 0.01623*row_pass*window_h/batch_waste + 0.02391*row_pass*window_h*lane_waste
      band <= 3148 and overlap_h <= 1.4 and out_row <= 251: 0.03037*out_bytes + 0.006324*bytes + 0.0003226*window_elements*window_h*window_w
      band <= 1093 and overlap_h <= 1.4: 0.02185*out_bytes + 0.02806*row_pass*window_h + 688.7*planes/channels + 0.01297*covered/plane_waste/batch_waste/batch_waste + 0.001673*window_elements*window_h/channels*window_w
      band <= 2563 and overlap_h <= 1.4 and pad_w <= 3 and batch_waste <= 1.17 and row <= 1012: 0.01838*out_bytes + 0.0006003*bytes + 0.03728*row_pass*window_h + 0.04997*tile_rows/window_w*out_row_8s + 2.614e-6*window_elements*out_row*window_h*plane_waste
      band <= 2563 and overlap_h <= 1.4 and pad_w <= 3 and batch_waste <= 1.17: 0.02038*out_bytes + 0.03737*row_pass*window_h + 1.161e-5*covered*out_row*window_h*plane_waste
      band <= 2563 and overlap_h <= 1.4 and pad_w <= 3: 0.03575*out_bytes + 10.18*tile_rows + 0.01663*row_pass*window_h
      band <= 2563 and overlap_h <= 1.4: 0.006998*window_elements + 0.04619*row_pass*window_h
      band <= 3148 and overlap_h <= 1.4: 0.01432*out_bytes + 0.006462*window_elements + 0.03446*row_pass*window_h + 0.009538*covered/plane_waste/batch_waste/batch_waste
      band <= 3148 and planes <= 580: 0.01602*out_bytes + 0.05238*tile_loads/plane_waste/window_h + 2.956e-6*window_elements*out_row*window_h*plane_waste + 0.000763*bytes*window_h*log_row/batch_waste
      band <= 3148: 0.02613*out_bytes + 0.03747*tile_loads/plane_waste + 3.747e-6*window_elements*out_row*window_h*plane_waste
      stride_w <= 4: 0.03202*tile_loads/plane_waste + 0.07248*out_bytes/channels + 0.0009116*window_elements/plane_waste*window_w + 0.004044*row_pass/plane_waste*window_w + 0.01359*out_bytes/window_w*strided + 0.01824*tile_loads/plane_waste/plane_waste/strided
      shrink <= 9.81: 1.78*tile_rows*row_128s/plane_waste
      else: 0.03148*out_bytes + 0.01699*tile_loads/plane_waste + 0.02493*tile_loads/plane_waste/plane_waste + 0.01357*window_elements/channels*window_w
  MaxPool3D:
    measured: {source: Ascend/workload_analysis, samples: 2000, error: 4.8%}
    range: {bytes: [776000, 1.27e9], ns: [126000, 4.53e8], window: 343}
    cores: 2
    tile_bytes: 196608
    ns:
      out_rows <= 970000 and shrink <= 25.06: 8655*tiles + 0.0765*out_bytes*log_row + 1727*tiles*log_row + 0.002876*out_bytes*channels/row_64s
      out_rows <= 970000 and shrink <= 26.16: 8015000
      out_rows <= 970000: 40230 + 125.9*tile_rows + 0.3507*out_bytes*log_row + 0.007371*bytes*log_row + 0.1546*rows*lane_waste
      out_rows <= 2308000: 0.06471*bytes + 0.142*out_bytes + 5.979*tile_rows*out_height
      else: 3196000 + 12900*tiles + 42.38*tile_rows*out_height + 1080*root/lane_waste
    attribute_tile_bytes: 126976
    attribute_ns:
      lane_waste <= 1.005 and row_cuts <= 1 and overlap_w <= 1.6 and row_align <= 3 and row <= 40: 1.623*out_rows + 0.04365*tile_loads + 0.002219*tile_loads*window_w
      lane_waste <= 1.005 and row_cuts <= 1 and overlap_w <= 1.6 and row_align <= 3: 0.03999*tile_loads + 33.24*planes + 120.8*root
      lane_waste <= 1.005 and row_cuts <= 1 and overlap_w <= 1.6 and plane <= 2180: 734600 + 0.05906*out_bytes + 0.04089*tile_loads
      lane_waste <= 1.005 and row_cuts <= 1 and overlap_w <= 1.6: 1.273*out_rows + 0.0481*tile_rows*row
      lane_waste <= 1.005 and row_cuts <= 1: 28900 + 9.479*tiles + 0.006207*bytes/stride_d + 0.004601*tile_loads*stride_w + 0.001182*tile_loads*window_d + 0.01449*tile_pass*window_w/plane_waste/plane_waste
      lane_waste <= 1.005 and window_w <= 5: 0.2406*tile_rows*out_row_8s
      lane_waste <= 1.005: 0.02133*tile_loads + 1.254*tile_rows + 0.6151*out_bytes
      pad_h <= 0 and row_cuts <= 1 and pad_w <= -1 and out_row <= 2: 0.06001*tile_loads + 0.005656*window_elements + 0.06459*tile_pass
      pad_h <= 0 and row_cuts <= 1 and pad_w <= -1 and out_row <= 8 and shrink <= 54: 12.7*tiles + 0.04256*tile_loads/plane_waste + 0.2091*tiles*window_d/plane_waste*window_d + 0.06862*tile_pass*window_w*lane_waste/row
      pad_h <= 0 and row_cuts <= 1 and pad_w <= -1 and out_row <= 8: 75180 + 0.03112*tile_loads + 0.004713*bytes + 0.2217*tile_rows + 0.007798*window_elements
      pad_h <= 0 and row_cuts <= 1 and pad_w <= -1 and overlap_w <= 1.45: 0.04738*tile_loads + 0.008376*bytes/stride_d + 0.5381*tiles*window_d/plane_waste*window_d
      pad_h <= 0 and row_cuts <= 1 and pad_w <= -1: 11.57*tiles + 0.005112*tile_loads*window_w + 0.04539*tile_loads/window_w + 0.005018*tile_pass*window_w*lane_waste + 2.185*tiles*window_h/strided/row_64s + 0.0001278*window_elements*window_d/plane_waste*window_d
      pad_h <= 0 and row_cuts <= 1 and out_row_8s <= 1: 0.0347*tile_loads + 2.668*tiles*window_w + 0.001821*tile_loads*stride_h + 11.36*tiles/stride_w + 7.138e-5*window_elements*window_d/plane_waste*window_d
      pad_h <= 0 and row_cuts <= 1 and tile_rows <= 1144000: 164300 + 0.0186*tile_pass*window_w + 0.02222*tile_loads/batch_waste
      pad_h <= 0 and row_cuts <= 1: 0.02585*tile_loads + 0.1603*tile_rows/lane_waste + 0.00716*tile_pass*window_w*lane_waste + 0.6966*tiles*window_w*log_row + 6.561e-5*window_elements*window_d/plane_waste*window_d + 1.83*tiles*window_h/strided/row_64s
      pad_h <= 0: 0.03767*tile_loads + 0.06075*out_bytes + 0.002008*window_elements*window_d/plane_waste + 0.4076*tiles*window_w*log_row/strided + 0.444*tiles*window_h/strided*window_w
      row_align <= 3 and row_cuts <= 1: 0.03679*tile_loads/plane_waste + 11.41*tiles/plane_waste + 4.197*tiles*window_h/strided/log_row + 0.0005971*window_elements/plane_waste/plane_waste*window_w + 0.007589*tile_pass*window_w*lane_waste/plane_waste + 0.2316*tiles/plane_waste*window_d*window_h
      row_align <= 3 and planes <= 61200: 0.01702*tile_loads + 0.01506*window_elements/plane_waste + 0.001943*tile_loads/plane_waste*window_d + 0.2252*tile_rows/strided/strided + 1.947*tiles/plane_waste/plane_waste*window_w
      row_align <= 3: 0.01531*window_elements + 0.3755*tile_rows + 0.005314*bytes + 0.004206*tile_loads/plane_waste*window_d + 0.01397*bytes/stride_d*strided
      stride_w <= 4: 0.011*tile_loads + 2.217*tiles*window_w + 0.004047*tile_loads*log_row + 0.005805*tile_pass*window_w*lane_waste + 7.213*tiles*window_h/strided/log_row + 0.001001*window_elements*window_d/plane_waste/plane_waste
      band <= 580: 0.03399*tile_loads + 12.27*tiles + 0.2907*tile_rows
      else: 0.03683*tile_loads + 0.01566*row_pass*window_d + 0.004862*tile_pass*window_w*lane_waste*lane_waste
  MaxPoolV3:
    measured: {source: Ascend/workload_analysis, samples: 2000, error: 5.5%}
    range: {bytes: [1410000, 2.34e9], ns: [52400, 3.66e8], window: 3360000}
    cores: 2
    tile_bytes: 12697
    ns:
      out_row_8s <= 21 and batch <= 1: 0.6062*elements*plane_waste/lane_waste/out_row_8s
      out_row_8s <= 21: 58.35*planes + 0.02445*bytes*batch_waste + 5.31*tile_rows/out_height*batch_waste + 0.01246*bytes/out_height*batch_waste*out_row_8s
      row <= 1170: 0.02296*bytes + 172.5*root + 158.2*tiles
      else: 369700 + 313.4*out_rows + 0.02072*in_bytes
    attribute_tile_bytes: 65536
    attribute_ns:
      band <= 2431 and overlap_h <= 2.6 and overlap_w <= 2.6: 0.01062*out_bytes + 0.004221*row_pass*batch_waste + 0.000268*bytes*stride_h + 0.001243*window_elements/stride_w*log_row + 0.03589*tile_loads/batch_waste/plane_waste + 0.01591*row_pass/window_w*batch_waste
      band <= 3161 and overlap_h <= 2.6 and overlap_w <= 2.6 and row <= 430: 0.01317*window_elements + 6.342e-5*bytes*out_row + 0.3264*window_elements/out_row*log_row
      band <= 3161 and overlap_h <= 2.6 and overlap_w <= 2.6: 0.003834*window_elements + 0.005508*tile_loads*log_row + 0.00304*window_elements/stride_w*log_row
      band <= 3161 and overlap_h <= 2.6: 0.008448*row_pass + 0.005808*tile_loads*log_row + 0.0008371*window_elements/stride_w*log_row + 0.06016*tile_rows/stride_w*log_row*window_w + 6.19e-5*window_elements/stride_w*log_row*window_w
      band <= 3161 and tiles <= 226000: 0.01525*bytes + 0.003088*tile_loads*log_row + 0.0001939*window_elements/stride_w*log_row*log_row + 0.01274*tile_rows/stride_w*out_row_8s*window_h
      band <= 3161: 0.04864*bytes + 0.01012*window_elements/strided/strided
      out_bytes <= 140: 0.07575*tile_loads + 71.85*out_bytes
      out_row <= 115 and batch_waste <= 1.005 and plane_align <= 3 and align <= 400 and rows <= 368000: 0.03911*bytes + 29.25*tiles
      out_row <= 115 and batch_waste <= 1.005 and plane_align <= 3 and align <= 400: 2059000 + 0.0367*bytes
      out_row <= 115 and batch_waste <= 1.005 and plane_align <= 3: 0.07318*tile_loads + 5.661*rows
      out_row <= 115 and batch_waste <= 1.005 and plane_align <= 10 and row <= 177: 0.0763*tile_loads/out_row + 1857*row_pass/height
      out_row <= 115 and batch_waste <= 1.005 and plane_align <= 10: 0.07448*tile_loads/out_row + 1197*tiles/channels + 19.6*tile_rows/channels + 55.3*tiles/stride_h
      out_row <= 115 and batch_waste <= 1.005: 0.02375*tile_loads + 0.05088*tile_loads/out_row + 0.6777*row_pass/row_128s
      out_row <= 115 and batch_waste <= 1.1 and plane <= 41600 and out_bytes <= 5020: 0.04639*bytes
      out_row <= 115 and batch_waste <= 1.1 and plane <= 41600: 0.04017*bytes
      out_row <= 115 and batch_waste <= 1.042: 1.352*tile_rows + 0.04438*bytes
      out_row <= 115 and batch_waste <= 1.046: 4.697*tile_rows*row_64s
      out_row <= 115 and batch_waste <= 1.05: 0.03816*row_pass + 0.04824*bytes*batch_waste
      out_row <= 115 and batch_waste <= 1.1 and tile_loads <= 5.22e7: 2.553*tile_rows + 0.07904*tile_loads
      out_row <= 115 and batch_waste <= 1.1: 0.03529*bytes + 0.01093*tile_loads
      out_row <= 115 and batch_waste <= 1.13: 401200 + 0.04852*bytes
      out_row <= 115 and row_pass <= 65000: 0.04662*bytes + 1094*out_bytes
      out_row <= 115: 0.038*bytes*batch_waste + 0.002366*tile_rows*out_height
      else: 0.0297*out_bytes/window_w + 0.04166*tile_loads/plane_waste + 0.0007164*window_elements*window_w + 0.004086*window_elements/strided
  Relu6:
    measured: {source: Ascend/workload_analysis, samples: 2994, error: 0.3%}
    range: {bytes: [4, 1.61e9], ns: [953, 3.43e7]}
    cores: 2
    tile_bytes: 126976
    ns:
      width <= 3 and bytes <= 1794000: 2101 + 0.02294*bytes + 0.264*ramp/width
      width <= 3: 2710 + 0.02121*bytes
      integer <= 0 and batch <= 505 and bytes <= 5000: 1065 + 15.24*root
      integer <= 0 and batch <= 505 and bytes <= 242000: 1644 + 0.03471*bytes
      integer <= 0 and batch <= 505 and bytes <= 2.1e6 and align <= 20: 3314 + 0.02341*bytes
      integer <= 0 and batch <= 505 and bytes <= 2.1e6: 2332 + 0.02383*bytes
      integer <= 0 and batch <= 505: 2520 + 0.02123*bytes
      integer <= 0 and plane_waste <= 1.00015 and tile_align <= 90 and bytes <= 2.5e6 and row <= 1000: 1265 + 0.02442*bytes + 0.0856*bytes/channels
      integer <= 0 and plane_waste <= 1.00015 and tile_align <= 90 and bytes <= 2.5e6: 1138 + 0.2614*ramp
      integer <= 0 and plane_waste <= 1.00015 and tile_align <= 90: 0.02118*bytes + 3.709*root
      integer <= 0 and plane_waste <= 1.00015: 1009 + 0.02104*bytes + 0.09426*root/row_128s*row
      integer <= 0 and row <= 900: 2263 + 0.02124*bytes
      integer <= 0: 1862 + 0.02123*bytes + 3.891*root
      bytes <= 4400: 1137 + 0.0464*bytes
      row_align <= 6: 1798 + 0.02131*bytes + 0.928*root
      bytes <= 489000: 1506 + 0.02276*bytes
      else: 589.8 + 0.02124*bytes + 2.253*root + 6.758*tiles
  TopKD:
    measured: {source: Ascend/workload_analysis, samples: 2000, error: 1%}
    range: {bytes: [16400, 5.36e8], ns: [2640, 1.28e9]}
    cores: 2
    tile_bytes: 31744
    ns:
      row_blocks <= 2 and lane_waste <= 1.02: 535500 + 0.2739*out_elements + 8.304*rows*row_blocks*row_blocks*lane_waste + 106.1*rows*row_blocks*row_blocks/row + 48.41*out_elements*row_blocks*row_blocks/row
      row_blocks <= 2 and out_row <= 19 and shrink <= 1.36: 4184*rows/row/lane_waste + 34.32*rows*row_blocks*row_blocks*lane_waste
      row_blocks <= 2 and out_row <= 19: 384100 + 2270*rows/row*out_row_8s + 6.883*rows*row_blocks*row_blocks*lane_waste
      row_blocks <= 2: 2973*rows/row/lane_waste + 356.1*bytes/row/out_row + 16.88*rows*row_blocks*row_blocks*lane_waste
      in_bytes <= 18480: 0.3571*ramp + 0.01393*first_elements*row_blocks
      row_64s <= 4 and out_align <= 10 and row_blocks <= 8 and shrink <= 4.1 and row <= 60: 14350 + 2713*rows*row_blocks/row*row_64s + 552.1*out_rows*row_blocks/row*row_blocks
      row_64s <= 4 and out_align <= 10 and row_blocks <= 8 and shrink <= 4.1 and row <= 90: 45.29*root + 1197*rows*row_blocks/row*row_64s + 871*out_rows*row_blocks/row*row_blocks
      row_64s <= 4 and out_align <= 10 and row_blocks <= 8 and shrink <= 4.1 and row <= 96: 3695*rows*row_blocks/row*row_64s
      row_64s <= 4 and out_align <= 10 and row_blocks <= 8 and shrink <= 4.1 and row <= 123: 4159*rows*row_blocks/row*row_64s
      row_64s <= 4 and out_align <= 10 and row_blocks <= 8 and shrink <= 4.1: 14100 + 4008*rows*row_blocks/row*row_64s
      row_64s <= 4 and out_align <= 10 and row_blocks <= 8: 329600 + 2283*rows*row_blocks/row*row_64s + 502.8*out_rows*row_blocks/row*row_blocks
      row_64s <= 4 and out_align <= 20 and row_blocks <= 8: 1040*rows*row_blocks/row*row_64s + 850.5*out_rows*row_blocks/row*row_blocks
      row_64s <= 4 and out_align <= 20 and row_blocks <= 13: 13240 + 869*out_rows*row_blocks/row*row_blocks + 4123000*rows/row_128s/row/row
      row_64s <= 4 and out_align <= 20 and row <= 224: 17900 + 0.01622*bytes + 77820000*rows/row_128s/row/row
      row_64s <= 4 and out_align <= 20 and row <= 239: 11760 + 0.01802*bytes + 94290000*rows/row_128s/row/row
      row_64s <= 4 and out_align <= 20: 0.02464*bytes + 857.3*out_rows*row_blocks/row*row_blocks
      row_64s <= 4: 18.94*first_elements*row_blocks/row + 1698*rows*row_blocks/row*row_64s + 2.56*bytes*row_blocks/row/row_128s
      row_blocks <= 64 and row_align <= 20: 7016 + 32.58*first_elements*row_blocks/row + 1654*rows*row_blocks/row*row_64s + 1.068*bytes*row_blocks/row/row_128s + 8.345*in_bytes*row_blocks/row/row_128s
      row_blocks <= 64: 0.01441*out_bytes + 0.917*in_bytes + 1775*rows*row_blocks/row*row_64s + 16.43*elements*row_blocks/row/row_128s
      out_row_8s <= 4: 0.5151*bytes + 54.9*first_elements*row_blocks/row + 69.06*out_rows*row_blocks/row*row_64s
      elements <= 14000: 0.3542*ramp + 37*first_elements*row_blocks/row + 19880*out_rows*row_64s/row + 0.01224*first_elements*row_blocks/out_height
      else: 0.03653*out_elements + 0.3749*ramp + 54.65*first_elements*row_blocks/row + 1181*out_rows*row_64s/row*row_blocks
  ZerosLike:
    measured: {source: Ascend/workload_analysis, samples: 3990, error: 0.43%}
    range: {bytes: [2, 1.61e9], ns: [904, 1.7e7]}
    cores: 2
    tile_bytes: 9830
    ns:
      integer <= 0 and bytes <= 1794000 and plane_align <= 20 and tile <= 38: 949.4 + 3.821*bytes/row_128s
      integer <= 0 and bytes <= 1794000 and plane_align <= 20: 1509 + 0.01441*bytes + 0.01079*ramp
      integer <= 0 and bytes <= 1794000: 1065 + 0.01456*bytes + 0.02338*ramp
      integer <= 0 and align <= 90: 2771 + 0.01019*bytes
      integer <= 0: 2565 + 0.01007*bytes
      bytes <= 136 and elements <= 34: 619.2 + 194.9*bytes/row
      bytes <= 136: 1828
      elements <= 60000 and row_align <= 20 and tile_align <= 50: 2020 + 0.015*bytes*batch_waste
      elements <= 250000 and row_align <= 20 and tile_align <= 50: 1603 + 0.01523*bytes
      elements <= 250000 and row_align <= 20: 1016 + 0.01576*bytes
      elements <= 1800: 1085 + 0.6413*root*width*width*width
      elements <= 250000: 1089 + 0.01361*bytes + 2.4*planes + 0.01792*ramp*width
      align <= 90 and tiles <= 119: 1382 + 0.01492*bytes
      align <= 90: 1760 + 0.009197*bytes + 0.01015*elements + 0.3945*root
      else: 718.2 + 0.009023*bytes + 0.01038*elements + 0.5252*root + 0.2946*root*width
    corrections:
      1 of int32 to int32:
        scalar: 0.772
